"""The core that every learned linker shares: candidates, link layers, keys and the decoder."""
