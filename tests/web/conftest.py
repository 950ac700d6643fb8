# These need the web runtime, a template and Chromium, so they run only when they are named.
collect_ignore = ["browser"]
