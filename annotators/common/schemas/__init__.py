"""The layers that annotators exchange, beside the structural ones in `pipeline.layers`."""
