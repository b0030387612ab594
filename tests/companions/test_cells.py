"""The command's lines of a URL hold no formula."""

import subprocess
import sys


def test_the_command_guards_each_value():
    url = "https://example.com/?sum=%3D1%2B1&a=b%09c#@x"
    words = [sys.executable, "-m", "linksift", "parse-url", url]
    lines = subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line[14:] for line in lines[-3:]] == ["sum = '=1+1", "a = b\\u0009c", "'@x"]
