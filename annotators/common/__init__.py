"""What several annotators share."""
