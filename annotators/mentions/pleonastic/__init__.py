"""Each `it` that refers to nothing."""

from .annotator import PleonasticIt

__all__ = ["PleonasticIt"]
