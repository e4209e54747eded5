"""Answers from an article or a run: entities, quotations, resolved text and chunks."""
