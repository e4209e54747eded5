"""The fourth stage: quotations, mentions, their agreement, and each *it* that refers to nothing."""
