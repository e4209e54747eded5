"""A run as static web pages, and an article as HTML for a notebook."""
