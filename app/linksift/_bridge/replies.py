"""What a request's handler returns or raises. The page has the words, so a reply has codes."""

from typing import Any, Literal

# Sent as JSON, but for the bytes under "data".
Reply = dict[str, Any]


class Refused(Exception):
    """The input is at fault, or the request is about results that have been replaced."""

    def __init__(self, code: Literal["input", "stale"], problem: Reply | None = None) -> None:
        super().__init__(code)
        self.reply: Reply = {"error": code, "problem": problem}


def coded(problem: Any) -> Reply:
    """A `Problem` without its English."""
    return {"code": problem.code, "where": problem.where, "values": problem.values}
