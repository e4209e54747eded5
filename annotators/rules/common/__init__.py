"""What the resolvers of pronouns share."""
