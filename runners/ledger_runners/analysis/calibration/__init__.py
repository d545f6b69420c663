"""What the trust gate would do at each θ, judged from the attempts already recorded."""

from ledger_runners.analysis.calibration import plot
from ledger_runners.analysis.calibration.curve import Calibration, Point
from ledger_runners.analysis.calibration.recorded import calibrate

__all__ = ["Calibration", "Point", "calibrate", "plot"]
