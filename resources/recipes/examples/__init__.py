"""Turns the corpora into the examples that a model learns from, or is measured on."""
