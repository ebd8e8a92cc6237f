"""What follows rendering: the runtime, each page's head, the offline list and notebooks."""
