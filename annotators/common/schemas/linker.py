"""Learned links."""

from ....pipeline.layers import Schema, ScoredLink

LINKER = Schema("linker", ScoredLink)
NEURAL_LINKER = Schema("neural_linker", ScoredLink)
