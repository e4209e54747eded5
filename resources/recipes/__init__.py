"""Recipes that rebuild the lexicons and models from the corpora."""
