"""What is known of a word out of context: word lists, WordNet, spelling and letter case."""
