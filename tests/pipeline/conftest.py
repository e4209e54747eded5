import json
import shutil
from pathlib import Path

import pytest

import mucoref

TOY_PIPELINE = """
layers:
  sentences: toy.py:Paragraphs
  tokens: toy.py:Words
  repeats: toy.py:Repeats
  chains: toy.py:Groups
"""


class Project:
    """A user's folder, with articles, a pipeline of toy annotators and a run."""

    def __init__(self, folder):
        self.folder, self.articles, self.out = folder, folder / "articles", folder / "run"
        self.pipeline = folder / "toy.yaml"
        self.pipeline.write_text(TOY_PIPELINE)
        shutil.copy(Path(__file__).with_name("toy_annotators.py"), folder / "toy.py")
        self.write("a.txt", "Ida met Bo. Ida left.")
        self.write("b.txt", "Bo wrote to Una, and Una to Bo.")

    def write(self, name, text):
        (self.articles / name).parent.mkdir(parents=True, exist_ok=True)
        (self.articles / name).write_text(text)

    def write_many(self, count):
        """Enough text for several shards."""
        for number in range(count):
            self.write(f"many/{number:03}.txt", f"Ida{number} and Bo saw Bo. " + "x" * 30_000)

    def run(self, *settings, out=None, **options):
        return mucoref.run(self.articles, out or self.out, pipeline=self.pipeline, settings=settings, **options)

    def computed(self, *settings, **options):
        layers = self.run(*settings, **options).summary["layers"]
        return {name: effort["computed"] for name, effort in layers.items() if effort["computed"]}

    def clusters(self):
        return {each["doc"]: each["clusters"] for each in map(json.loads, (self.out / "chains.jsonl").open())}

    def output(self, out=None):
        """Everything that two equal runs must have in common."""
        run = out or self.out
        paths = [run / "chains.jsonl", run / "shards.jsonl", *(run / "response").rglob("*")]
        return {path.relative_to(run): path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
