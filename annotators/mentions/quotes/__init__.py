"""Quoted passages and turns, with who speaks them and to whom."""

from .annotator import Quotes

__all__ = ["Quotes"]
