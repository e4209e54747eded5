# The rules of `penn` as evidence for a learned linker.
extends: penn
layers:
  linker: linker
  chains:
    links: [linker]
