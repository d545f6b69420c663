"""The HTTP service: the API, its guards, and the dashboard."""
