"""Expression trees, and the solver, verifier and realizer that work on them."""
