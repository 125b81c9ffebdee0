"""What the operating system does for Dayloom: notifications, start at login and a timer."""
