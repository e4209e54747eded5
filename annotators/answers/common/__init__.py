"""What the annotators of answers share."""
