"""Rip the Name Tag on the loop."""
