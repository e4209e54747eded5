import pytest

import mucoref


@pytest.fixture
def run(tmp_path):
    """Runs a folder with an article for each text."""

    def run(*texts):
        (tmp_path / "in").mkdir()
        for number, text in enumerate(texts):
            (tmp_path / f"in/{number}.txt").write_text(text)
        return mucoref.run(tmp_path / "in", tmp_path / "run", jobs=1)

    return run
