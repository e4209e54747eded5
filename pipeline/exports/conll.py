"""CoNLL-2012: the shared task's twelve columns, of which word, tag and coreference are filled."""

import re

from ..layers import ChainMention
from ..results import AnnotatedArticle
from .tokenized import Tokenized


def conll(article: AnnotatedArticle) -> str:
    view = Tokenized(article)
    name, tags = re.sub(r"[\s#]", "_", article.doc), view.column("pos", "tag")
    marks = view.brackets(_chain, _chain)
    lines = [f"#begin document ({' '.join(article.doc.split())}); part 000"]
    for sentence in view.sentences:
        for number, token in enumerate(sentence):
            cells = [name, "0", str(number), view.words[token], tags[token] or "-", *"-----*"]
            lines.append("\t".join([*cells, "|".join(marks[token]) or "-"]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def _chain(mention: ChainMention) -> str:
    return str(mention.chain)
