"""Base noun phrases."""

from .annotator import BaseNounPhrases

__all__ = ["BaseNounPhrases"]
