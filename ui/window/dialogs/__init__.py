"""The dialogs. Each reads and stores through the worker, and deletes itself when it closes."""
