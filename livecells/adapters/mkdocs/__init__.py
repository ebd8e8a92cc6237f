"""The MkDocs plugins."""
