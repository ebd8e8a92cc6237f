"""The build side: reads the fences in a page, runs them, and writes their HTML."""
