"""One module or package an annotator. None imports another."""
