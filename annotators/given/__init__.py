"""The user's own tags and trees, as layers."""

from .tags import GivenTags
from .trees import GivenTrees

__all__ = ["GivenTags", "GivenTrees"]
