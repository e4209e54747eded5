"""Noun phrase coordination, after Buyko and Hahn (2008)."""

from .annotator import CrfCoordination, NumberAgreement, ParserReading, WordNetSimilarity

__all__ = ["CrfCoordination", "NumberAgreement", "ParserReading", "WordNetSimilarity"]
