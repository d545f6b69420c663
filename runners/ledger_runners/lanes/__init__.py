"""Putting a suite to a composer: in this process, in workers, or on a cluster."""
