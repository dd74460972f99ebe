"""What is stored about lives and TikTok's gifts."""
