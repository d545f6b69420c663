"""What a service does unasked: live projection, and rebuilds and certificates on a schedule."""
