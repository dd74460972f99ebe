"""Pure rules and per-viewer views. Time is an argument, in whole milliseconds since 1970."""
