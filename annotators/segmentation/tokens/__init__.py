"""Penn Treebank tokens, with their letter case restored."""

from .annotator import TreebankTokens

__all__ = ["TreebankTokens"]
