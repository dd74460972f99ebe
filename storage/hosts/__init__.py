"""What is stored about hosts."""
