"""The adapters behind `core.ports`: database, calendars, secrets and system services."""
