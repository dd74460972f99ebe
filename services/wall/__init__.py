"""The gift wall and what surrounds it: cards, roster, gift list and the link to TikTok."""
