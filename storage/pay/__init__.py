"""What is stored about pay."""
