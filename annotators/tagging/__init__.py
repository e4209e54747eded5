"""The second stage: parts of speech, base noun phrases, names and dates."""
