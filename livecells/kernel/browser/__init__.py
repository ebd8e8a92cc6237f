"""The parts of the kernel that run only in a browser."""
