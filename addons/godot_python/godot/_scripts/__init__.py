"""Python files as scripts: declaring, importing, attaching and reloading them."""
