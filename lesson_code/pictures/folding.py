from .collapse import draw_collapse as draw_collapse
