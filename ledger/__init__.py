"""An evaluation record for systems that must refuse rather than guess.

The names in `__init__.pyi` are public, and keep working in later releases. Of the submodules, only
`ledger.audit` is. Each name loads on first use, so a composer in a worker process loads no
database library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
