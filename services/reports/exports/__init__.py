"""Downloads. A process of its own writes each, so that none competes with the overlay for the interpreter."""
