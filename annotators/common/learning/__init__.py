"""The kinds of model that several annotators use, their training and their files."""
