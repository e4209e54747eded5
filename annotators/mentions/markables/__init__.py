"""Markables, found by rule in the parse."""

from .annotator import RuleMentions

__all__ = ["RuleMentions"]
