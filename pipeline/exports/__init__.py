"""Writers of exchange formats, one module a format."""
