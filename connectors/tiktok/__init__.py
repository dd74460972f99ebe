"""The link to TikTok LIVE. Only the child process imports TikTokLive."""
