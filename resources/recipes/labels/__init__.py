"""Makes and reads the project's own coreference labels. `docs/labelling.md` is the guide."""
