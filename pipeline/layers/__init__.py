"""The layer contract: all that an annotator needs from the pipeline."""

from .annotator import Annotator, ArticleAnnotator
from .layer import Layer
from .schema import Char, CharEnd, Labels, Position, Schema, Token, TokenEnd, TokenOrNone
from .shard import Article, Shard
from .strings import Strings
from .structure import CHAINS, SENTENCES, TOKENS, ChainMention, Link, ScoredLink, Sentence, TokenSpan, Word, links
from .text import ArticleText, Paragraph

__all__ = [
    "CHAINS",
    "SENTENCES",
    "TOKENS",
    "Annotator",
    "Article",
    "ArticleAnnotator",
    "ArticleText",
    "ChainMention",
    "Char",
    "CharEnd",
    "Labels",
    "Layer",
    "Link",
    "Paragraph",
    "Position",
    "Schema",
    "ScoredLink",
    "Sentence",
    "Shard",
    "Strings",
    "Token",
    "TokenEnd",
    "TokenOrNone",
    "TokenSpan",
    "Word",
    "links",
]
