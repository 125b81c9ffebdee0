"""One module for each kind of task file. Each has `fits`, which recognises it, and `read`."""
