"""The networks and data that the lesson works with."""
