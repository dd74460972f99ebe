"""Rip the Name Tag, a game of hidden teams in a chat room, designed by Galih JK."""
