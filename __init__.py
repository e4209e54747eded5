"""English coreference for a folder of articles."""
