# The default pipeline, with a neural model for the last word on links and spans. It needs the extra `neural`.
extends: default
layers:
  neural_linker: neural_linker
  chains:
    links: [added, neural_linker]
    fallback: [linker]
