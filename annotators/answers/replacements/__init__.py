"""Resolved text: what to write in place of each pronoun."""

from .annotator import Replacements

__all__ = ["Replacements"]
