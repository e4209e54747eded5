"""What the three taggers and the chunker share: the tag set, traits of words, and the tag dictionary."""
