"""Lexicons, models, pipeline files and samples, and the recipes that rebuild the first two."""

from ..pipeline.shipped import resource

__all__ = ["resource"]
