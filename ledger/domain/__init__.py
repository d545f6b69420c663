"""Cases, numbers, verdicts, events and the rules over them. No I/O and no clock."""
