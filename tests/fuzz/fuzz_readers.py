"""Fuzzes a reader with atheris, which must be installed: `python tests/fuzz/fuzz_readers.py conll -max_total_time=20`.

A finding is saved in the current folder. Mend it, and add it to `FINDINGS` in test_findings.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mucoref"]):
    from targets import SEEDS, WORDS, exercise


def main():
    _, format, *options = sys.argv
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "dictionary")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS[format]):
            (corpus / str(number)).write_bytes(seed.encode())
        dictionary.write_text(
            "".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in WORDS)
        )
        arguments = [sys.argv[0], str(corpus), f"-dict={dictionary}", "-max_len=1000", "-timeout=5", *options]
        atheris.Setup(arguments, lambda data: exercise(format, data))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
