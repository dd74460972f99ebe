"""The `panggung` command."""
