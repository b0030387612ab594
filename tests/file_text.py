"""A file's text, for the tests that look at nothing else."""

from linksift import read_document


def text_of_file(data, name="", *, encoding=None):
    return read_document(data, name, encoding=encoding).text
