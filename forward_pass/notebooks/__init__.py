"""Turns a worked notebook into a page of the site."""
