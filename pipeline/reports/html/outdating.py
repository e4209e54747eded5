"""Makes a report say so once a later run has changed the results that it shows."""

import json
import logging
import os
from contextlib import closing, suppress
from pathlib import Path

from ...files import write_atomically
from ...layers.code import file_digest
from ...run_folder import SHARDS_FILE
from .folder import INDEX, PAGES, ReportFolder, unsealed

logger = logging.getLogger(__name__)
DEFAULT_FOLDER = "report"
_LIST = ".reports"
_NOTICE = "This report is outdated: a later run has changed the results. Run mucoref report again."
# The articles' pages are many, and share a style sheet.
_MARKS = {
    INDEX: ("<body>", f'<p class="notice outdated">{_NOTICE}</p>'),
    f"{PAGES}/page.css": (
        "",
        f'body:not(:has(.outdated))::before {{ content: "{_NOTICE}"; display: block; padding: 8px 14px; '
        "border-left: 4px solid var(--missed); background: var(--paper) }\n",
    ),
}


def note_report(run: Path, report: Path) -> None:
    """A run that may not be written to will not be run into either."""
    with suppress(OSError, ValueError):
        reports = _reports(run) | {os.path.relpath(report.resolve(), run.resolve()): file_digest(run / SHARDS_FILE)}
        write_atomically(run / _LIST, json.dumps(reports).encode(), run)


def mark_reports(run: Path) -> None:
    """A run that brings a report's results back takes the notice off again."""
    for place, results in ({DEFAULT_FOLDER: ""} | _reports(run)).items():
        report = Path(os.path.normpath(run.resolve() / place))
        if (report / INDEX).is_file():
            is_outdated = results != file_digest(run / SHARDS_FILE)
            if is_outdated:
                logger.warning("The report in %s is outdated. Run `mucoref report` again.", report)
            with suppress(OSError):
                _mark(report, is_outdated)


def _mark(report: Path, is_outdated: bool) -> None:
    with closing(ReportFolder(report)) as folder:
        for name, (place, mark) in _MARKS.items():
            if (text := unsealed(report / name)) is not None and (mark in text) != is_outdated:
                folder.write(name, text.replace(place, place + mark, 1) if is_outdated else text.replace(mark, "", 1))


def _reports(run: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((run / _LIST).read_bytes()))
    return {}
