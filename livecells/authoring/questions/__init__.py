"""Quiz questions, which the page marks without Python."""
