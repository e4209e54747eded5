"""The entities of an article, each with its name and type, and which of them are one across a folder."""

from .annotator import Referents

__all__ = ["Referents"]
