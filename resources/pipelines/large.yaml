# The neural pipeline on a large public encoder, which is downloaded once. It needs the extra `large`.
extends: neural
layers:
  neural_linker:
    size: large
