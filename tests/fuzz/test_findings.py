import runpy
from pathlib import Path

import pytest

TARGETS = runpy.run_path(str(Path(__file__).with_name("targets.py")))
HUGE = b"9" * 5000


def token(number=b"1", form=b"a", head=b"0", notes=b"_"):
    return b"\t".join([number, form, b"_\t_\tNN\t_", head, b"root\t_", notes])


FINDINGS = {
    "a tag inside a letter's bytes": ("sgml", b"<body>I\xe2</COREF>\x80\xa9 her</body>"),
    "a tag inside a tag's name": ("sgml", b"<CO</COREF>REF >"),
    "a tag inside a tag": ("html", b"<main>Ida <COREF left<COREF >> her</main>"),
    "a huge part number": ("conll", b"#begin document (a); part " + HUGE + b"\n0 a -\n#end document"),
    "a huge token number": ("conllu", token(number=HUGE)),
    "a huge parent": ("conllu", token(head=HUGE)),
    "a huge mention head": ("conllu", token(notes=b"Entity=(e1-x-" + HUGE + b")")),
    "a huge mention part": ("conllu", token(notes=b"Entity=(e1[" + HUGE + b"/2])")),
    "an empty form": ("conllu", token(form=b"", notes=b"Entity=(e1)")),
    "an empty token": ("jsonl", b'{"sentences": [[""]], "clusters": [[[0, 0]]]}'),
    "a head outside the text": ("jsonl", b'{"doc":"","text":"a","clusters":[[[0,1]]],"mentions":[[{"head":[0.5,9]}]]}'),
}


@pytest.mark.parametrize(("format", "data"), FINDINGS.values(), ids=FINDINGS)
def test_a_finding_is_read_soundly_or_refused(format, data):
    TARGETS["exercise"](format, data)


@pytest.mark.parametrize("format", TARGETS["SEEDS"])
def test_every_beginning_of_a_seed_is_read_soundly_or_refused(format):
    for seed in TARGETS["SEEDS"][format]:
        for end in range(len(seed) + 1):
            TARGETS["exercise"](format, seed[:end].encode())
