"""A trigram hidden Markov tagger."""

from .annotator import HmmTagger

__all__ = ["HmmTagger"]
