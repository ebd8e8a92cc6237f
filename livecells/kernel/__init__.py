"""Runs one cell and returns its outputs. The same code runs in the build and the browser."""
