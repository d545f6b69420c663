"""The long-running service: the HTTP API, the dashboard and the background jobs."""
