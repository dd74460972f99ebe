"""The TikTok live: its link, room, outages, gift list and events. It knows no game."""
