"""What is on air: the real show, the demo or a rehearsal."""
