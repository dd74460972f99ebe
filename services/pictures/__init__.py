"""Pictures of gifts and people."""
