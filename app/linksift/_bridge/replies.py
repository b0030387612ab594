"""What a request's handler returns or raises."""

from typing import Any, Literal

# Sent as JSON, but for the bytes under "data".
Reply = dict[str, Any]


class Refused(Exception):
    """The input is at fault, or the request is about results that have been replaced."""

    def __init__(self, code: Literal["input", "stale"], message: str = "") -> None:
        super().__init__(message)
        self.code = code
