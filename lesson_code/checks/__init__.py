"""Turns what a reader passes into arrays, or says why it can't. The equations never see it."""
