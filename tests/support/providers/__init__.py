"""Google and Microsoft on loopback, written from their references. They share no code with the backends."""
