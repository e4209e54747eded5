"""Weighted gender, number and animacy for every mention."""

from .annotator import WeightedAgreement

__all__ = ["WeightedAgreement"]
