from .analysis.calibration import Calibration as Calibration, calibrate as calibrate
from .client import AccessDenied as AccessDenied, Client as Client
from .composers.endpoint import ChatModel as ChatModel
from .formats import FileOptions as FileOptions, Suite as Suite, read_suite as read_suite
from .formats.errata import read_errata as read_errata
from .formats.extraction import Extraction as Extraction, extract_answer as extract_answer
from .formats.gating.baseline_files import (
    read_baseline as read_baseline,
    write_baseline as write_baseline,
)
from .formats.gating.summaries import (
    gate_as_junit as gate_as_junit,
    gate_as_markdown as gate_as_markdown,
)
from .lanes.config import LaneConfig as LaneConfig
from .lanes.lane import run_lane as run_lane
from .lanes.recording import record_run as record_run
from .lanes.results import CaseOutcome as CaseOutcome, LaneReport as LaneReport
from .lanes.trust import trusted as trusted
