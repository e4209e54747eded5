"""Entities, quotations and resolved text. These layers are made when they are asked for, and never stored."""
