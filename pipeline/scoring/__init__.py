"""Scores a response against a key."""
