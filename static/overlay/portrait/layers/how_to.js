// The line never moves, so it needs no script.
