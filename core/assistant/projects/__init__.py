"""Projects, subtasks and tags, and changes to many ToDos at once."""
