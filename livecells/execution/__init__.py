"""Runs authors' code in the build, and caches the results."""
