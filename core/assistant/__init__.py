"""The use cases, one a file. Each takes a `Context`; the window and the command line call nothing deeper."""
