"""What each viewer may see: frozen, hashable, and built from a copy of the world that never changes."""
