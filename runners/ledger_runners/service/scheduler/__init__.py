"""What a service does unasked: live projection, and rebuilds on a schedule."""
