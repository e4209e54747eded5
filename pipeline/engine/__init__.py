"""Plans a run, cuts it into shards and executes them."""
