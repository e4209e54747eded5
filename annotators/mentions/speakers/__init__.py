"""The turns of a conversation, and whose they are."""

from .annotator import Speakers

__all__ = ["Speakers"]
