"""Links that the syntax of one sentence gives away."""

from .annotator import SyntacticPatterns

__all__ = ["SyntacticPatterns"]
