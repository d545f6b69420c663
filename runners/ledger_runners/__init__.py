"""Everything that drives the ledger: lanes, composers, files, the CLI and the service.

The names in `__init__.pyi` are public. Each loads on first use, so that `--help` stays instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
