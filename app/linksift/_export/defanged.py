"""The defanged format. It is for sharing, so it holds no password."""

from linksift._results import defanging
from linksift._results.credentials import without_passwords


def defanged(value: str) -> str:
    return defanging.defanged(without_passwords(defanging.live(value)))
