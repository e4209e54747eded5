"""Learned links."""

from ....pipeline.layers import Schema, ScoredLink

LINKER = Schema("linker", ScoredLink)
NEURAL_LINKER = Schema("neural_linker", ScoredLink)

SPAN_RULE = "span"
"""An `evidence` row with this rule links nothing: it has a mention printed as its second span, whatever the scheme."""
