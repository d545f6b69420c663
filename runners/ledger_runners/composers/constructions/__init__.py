"""From facts to equations. Each module reads one kind of construction, or refuses."""
