"""A transformation-based tagger, after Brill."""

from .annotator import BrillTagger

__all__ = ["BrillTagger"]
