"""What every resolver of pronouns must know: who a pronoun can be, who speaks, and what syntax forbids."""
