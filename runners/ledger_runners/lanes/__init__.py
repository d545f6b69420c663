"""Putting a suite to a composer: in this process, in workers, or on a cluster."""


def has_workers() -> bool:
    """Whether this system can start and stop worker processes. Windows cannot."""
    try:
        import fcntl  # noqa: F401
    except ImportError:
        return False
    return True
