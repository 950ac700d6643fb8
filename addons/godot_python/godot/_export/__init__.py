"""The editor's part of an export: what goes into a build, and its pack."""
