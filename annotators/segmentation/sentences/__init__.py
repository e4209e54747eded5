"""Sentence boundaries, by a maximum-entropy model over the places where punctuation allows one."""

from .annotator import MaxentSentences

__all__ = ["MaxentSentences"]
