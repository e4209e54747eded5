"""The last stage: learned links, the chains, and the text with its pronouns replaced."""
