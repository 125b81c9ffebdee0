"""What the window shows. Nothing here changes anything."""
