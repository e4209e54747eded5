import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("MUCOREF_DATA"):
        pytest.skip("MUCOREF_DATA does not name the corpora")
    return Path(os.environ["MUCOREF_DATA"]).resolve()


@pytest.fixture(scope="session")
def annotated():
    from mucoref.pipeline.engine.memory import annotate
    from mucoref.pipeline.formats.plain import plain_article
    from mucoref.pipeline.layers import Shard

    def annotate_text(text, *layers, settings=(), pipeline="penn"):
        [article] = annotate(Shard([plain_article(text)]), *layers, pipeline=pipeline, settings=settings)
        return article

    return annotate_text
