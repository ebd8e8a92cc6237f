"""The only code that imports a site generator."""
