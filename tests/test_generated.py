from tools.generate.__main__ import modules


def test_the_tables_are_what_their_generators_write():
    stale = [path.name for path, source in modules().items() if path.read_text("utf-8") != source]
    assert stale == []
