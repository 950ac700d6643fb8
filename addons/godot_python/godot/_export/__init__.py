"""The editor's part of an export: what goes into a build, and the pack. Only the editor imports this."""
