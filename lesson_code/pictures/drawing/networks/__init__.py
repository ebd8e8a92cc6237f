"""The three views of a network: every number on cards, a flow to press, and a summary."""
