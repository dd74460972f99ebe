"""Running on Windows with no console: the tray icon and message boxes."""
