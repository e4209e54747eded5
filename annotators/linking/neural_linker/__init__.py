"""Links mentions with a small fine-tuned encoder."""

from .annotator import NeuralLinker

__all__ = ["NeuralLinker"]
