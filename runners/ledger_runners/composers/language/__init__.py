"""From text to clauses: tokens, phrases and the word lists behind them."""
