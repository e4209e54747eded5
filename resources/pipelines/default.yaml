# The rules of `penn` as evidence for a learned linker, on mentions whose spans are learned too.
extends: penn
layers:
  # The vote is no better than the maximum-entropy tagger on GUM, and worse on EWT and MASC.
  pos_brill: none
  pos_hmm: none
  mentions: learned_mentions
  linker: linker
  chains:
    links: [added, linker]
    fallback: [names, patterns, descriptions, pronouns]
