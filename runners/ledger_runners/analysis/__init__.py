"""What the record says when it is read as a whole: calibration, slices and comparison."""
