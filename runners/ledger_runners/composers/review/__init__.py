"""From a solved reading to a refusal, or to its doubts and the signals that weigh them."""
