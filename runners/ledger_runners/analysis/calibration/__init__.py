"""What the trust gate would do, judged from the attempts already recorded."""

from ledger_runners.analysis.calibration import plot
from ledger_runners.analysis.calibration.curve import Point
from ledger_runners.analysis.calibration.recorded import calibrate
from ledger_runners.analysis.calibration.result import Calibration, as_json

__all__ = ["Calibration", "Point", "as_json", "calibrate", "plot"]
