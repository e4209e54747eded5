"""Labelled dependency trees."""

from .annotator import Parser

__all__ = ["Parser"]
