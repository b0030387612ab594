"""Settings for all tests, so that they run quickly and in several processes."""

import compileall
import gc

from tools.project import APP

_LONGEST_ID = 200


def pytest_configure(config):
    # Many tests start the command. Where Python is told to write no bytecode, as in many
    # containers, each start would otherwise compile the package again.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(APP, quiet=2)


def pytest_collection_finish():
    # The collected tests live to the end, so the garbage collector need not walk them each time.
    gc.freeze()


def pytest_make_parametrize_id(val, argname):
    """All processes must name a test alike, but a generated file may hold the present time."""
    is_file = isinstance(val, bytes) or (isinstance(val, str) and len(val) > _LONGEST_ID)
    return argname if is_file else None
