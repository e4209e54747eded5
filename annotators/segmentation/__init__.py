"""The first stage: sentences and tokens."""
