"""A maximum-entropy tagger."""

from .annotator import MaxentTagger

__all__ = ["MaxentTagger"]
