"""What the finders of sentences and of tokens share."""
