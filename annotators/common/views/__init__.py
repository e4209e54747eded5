"""An article or a shard in a handier shape than its layers have."""
