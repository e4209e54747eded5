"""Merges link layers into the entities that are printed."""

from .annotator import Chains

__all__ = ["Chains"]
