# The Penn MUC-6 system: rules only. Each line is `layer: annotator`.
layers:
  sentences: sentences
  tokens: tokens
  pos_maxent: pos_maxent
  pos_brill: pos_brill
  pos_hmm: pos_hmm
  pos: vote
  chunks: chunks
  entities: entities
  dates: dates
  parse: parse
  coordination: coordination
  speakers: speakers
  quotes: quotes
  mentions: mentions
  agreement: agreement
  pleonastic: pleonastic
  names: names
  patterns: patterns
  descriptions: descriptions
  pronouns: cogniac
  chains:
    annotator: chains
    links: [added, names, patterns, descriptions, pronouns]
