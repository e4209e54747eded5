"""The fifth stage: links and vetoes, each made by a named rule."""
