"""Common noun phrases, linked by their heads."""

from .annotator import Descriptions

__all__ = ["Descriptions"]
