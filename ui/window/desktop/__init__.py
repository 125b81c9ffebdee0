"""Living on a desktop: the tray, reminders, one instance, and noticing other programs."""
