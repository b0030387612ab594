"""For tests that read the public and model-labelled cases beside the checkout."""

import pytest

from tools.shared import SHARED, case_files, read_cases

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the folder ../shared is absent")


def shared_cases():
    """Every case in scope."""
    return [case for path in case_files() for case in read_cases(path)]
