"""What the gift wall stores."""
