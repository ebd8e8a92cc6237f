"""Packs Python, NumPy, Matplotlib and the page scripts into the files that a site hosts."""
