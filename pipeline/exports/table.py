"""CSV, with a row for each mention."""

import csv
import io

from ..formats.mention_table import COLUMNS, as_identifier, as_text
from ..results import ArticleResult


def table(article: ArticleResult) -> str:
    # Without the byte-order mark, Excel would not read the file as UTF-8.
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    writer.writerow(COLUMNS)
    for each in article.mentions:
        words = map(as_text, (each.text, each.kind, each.type, each.layer, each.rule))
        writer.writerow([as_identifier(article.doc), each.chain + 1, each.start, each.end, *words, each.probability])
    return buffer.getvalue()
