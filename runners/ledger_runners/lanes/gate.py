"""Where a trusted composer that was pickled by release 0.1 looks for its gate."""

from typing import Any

from ledger.inner import TrustGate


class Gate(TrustGate):
    """A gate on floors, made again from the settings that were pickled."""

    def __setstate__(self, settings: dict[str, Any]) -> None:
        vars(self).update(vars(TrustGate.on_floors(**settings)))
