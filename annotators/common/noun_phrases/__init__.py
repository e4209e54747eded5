"""Markables found by rule in the parse: what `mentions` writes, and what `learned_mentions` starts from."""
