"""What `ledger_runners` may use besides the public names. It is listed in `inner.pyi`.

None of this is public, and any release may change it. Each name loads on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
