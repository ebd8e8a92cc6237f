"""What every picture is drawn with: a canvas, a palette, axes, grids and a way to write numbers."""
