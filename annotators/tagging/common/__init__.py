"""What the three taggers and the chunker share: the features of words, and the tag dictionary."""
