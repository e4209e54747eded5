"""Reads each corpus from its archive."""
