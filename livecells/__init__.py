"""Python cells that readers edit and run in a MkDocs page."""
