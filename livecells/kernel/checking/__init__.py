"""Judges an exercise, and says what went wrong."""
