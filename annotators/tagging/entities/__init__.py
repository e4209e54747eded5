"""The `entities` layer: names and their types."""

from .annotator import Entities

__all__ = ["Entities"]
