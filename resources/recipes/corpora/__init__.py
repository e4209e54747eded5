"""Readers of the training corpora."""
