"""The news stories of TNE."""

import json
from typing import Any

from .files import unpacked_text
from .treebanks import Split

Story = dict[str, Any]
"""As the corpus has it: `text` with its title and paragraphs, the noun phrases `nps`, and the chains `coref`."""


def news_stories(split: Split) -> list[Story]:
    return list(map(json.loads, unpacked_text(f"tne/{split}.jsonl.xz").splitlines()))
