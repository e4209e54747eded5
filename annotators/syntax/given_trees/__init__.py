"""The user's own trees, as a layer."""

from .trees import GivenTrees

__all__ = ["GivenTrees"]
