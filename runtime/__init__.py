"""The loop, the socket hub, the server, settings and clocks. Knows no game."""
