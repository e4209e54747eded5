"""Everything that knows no linguistics."""
