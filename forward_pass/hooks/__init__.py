"""MkDocs hooks for this site, each listed in mkdocs.yml."""
