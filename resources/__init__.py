"""Lexicons, models, pipeline files and samples."""
