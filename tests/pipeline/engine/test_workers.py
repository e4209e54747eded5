from mucoref.pipeline.engine.workers import _Pool
from mucoref.pipeline.notices import say_once


def test_only_the_first_worker_with_something_to_say_gives_notices(capfd):
    pool = _Pool(None, 1)
    try:
        for messages in ([], ["Compiling.", "No room.", "Compiling."], ["Compiling.", "No room."]):
            pool.executor.submit(int).result()
            for message in messages:
                pool.executor.submit(say_once, message).result()
            pool._restart()
    finally:
        pool.close()
    assert capfd.readouterr().err == "Compiling.\nNo room.\n"
