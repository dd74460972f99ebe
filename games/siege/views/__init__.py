"""What each viewer may see: frozen, hashable, and built from a copy of the state that never changes."""
