"""Bride of CogNIAC: resolves a pronoun only where one antecedent stands out."""

from .annotator import Cogniac

__all__ = ["Cogniac"]
