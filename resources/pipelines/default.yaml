# The rules of `penn` as evidence for a learned linker.
extends: penn
layers:
  # The vote is no better than the maximum-entropy tagger on GUM, and worse on EWT and MASC.
  pos_brill: none
  pos_hmm: none
  extra_mentions: extra_mentions
  linker: linker
  chains:
    links: [added, linker]
    conventions: [value, restated sum]
    fallback: [names, patterns, descriptions, pronouns]
