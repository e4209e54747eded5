"""The annotators, in the stages that an article goes through.

1. `segmentation/`: sentences and tokens.
2. `tagging/`: parts of speech, base noun phrases, names and dates.
3. `syntax/`: dependency trees and coordination.
4. `mentions/`: quotations, mentions, agreement and pleonastic *it*.
5. `rules/`: links between names, in syntactic patterns, from descriptions and from pronouns.
6. `linking/`: learned links and chains.
7. `answers/`: entities, quotations and resolved text. These run only when they are asked for.

A stage holds one module or package an annotator, and none imports another. A stage's `common/` has what its
annotators share, and the `common/` here has what several stages share.
"""
