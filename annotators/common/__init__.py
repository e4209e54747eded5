"""What several annotators share.

- `schemas/`: the columns of each layer.
- `views/`: an article or a shard in a handier shape, such as trees as lists.
- `vocabulary/`: what is known of a word out of context, from word lists and WordNet.
- `learning/`: the kinds of model, their training and their files.
- `anaphora/`: what the resolvers of pronouns and the linkers share.

The modules beside this one are tools for any of them.
"""
