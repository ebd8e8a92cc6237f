"""What a cell prints and shows."""
