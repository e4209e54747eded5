"""The `names` layer: links between the forms of one name, and between dates."""

from .annotator import NameMatcher

__all__ = ["NameMatcher"]
