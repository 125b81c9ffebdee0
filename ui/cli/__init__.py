"""The command line. It never imports Qt."""
