"""Markables whose spans a model chooses."""

from .annotator import LearnedMentions

__all__ = ["LearnedMentions"]
