"""Date expressions, with values that tie them to the article's date and to each other."""

from .annotator import Dates

__all__ = ["Dates"]
