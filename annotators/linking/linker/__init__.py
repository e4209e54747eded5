"""A learned linker that weighs the rules' evidence with much else."""

from .annotator import Linker

__all__ = ["Linker"]
