"""What the options do to a found value. What is not cleaned stays exactly as it is."""

from collections.abc import Callable
from functools import lru_cache, partial

from linksift._find.hosts import host_of, registrable
from linksift._find.wrapper_signs import possible_wrappers
from linksift._kinds import KINDS, Options


class AsWritten(str):
    """A value that the user has asked to have as it was written. It keeps its wrapper."""


def cleaned(values: list[str], options: Options) -> tuple[list[str], list[str]]:
    """Decoded values as the options list them, and as they would be with no cleaning.

    With nothing to clean, both are the list that was given.
    """
    wrappers = possible_wrappers(values) if options.unwrap else []
    wrappers = [at for at in wrappers if not isinstance(values[at], AsWritten)]
    clean = cleaner(options.changed(unwrap=False))
    listed = list(map(clean, values)) if clean else values
    if wrappers and (clean := cleaner(options)):
        listed, values = list(listed), list(values)
        for at in wrappers:
            listed[at] = clean(values[at])
            if KINDS[options.kind].is_host:  # the finder gave the whole link
                values[at] = host_of(values[at])
    return listed, values


def cleaner(options: Options) -> Callable[[str], str] | None:
    """The function that cleans a decoded value, unless the options ask for none."""
    steps: list[Callable[[str], str]] = []
    if options.unwrap:
        steps.append(partial(_unwrapped, to_host=KINDS[options.kind].is_host))
    if options.strip_tracking:
        from linksift._results.tracking import without_tracking

        steps.append(without_tracking)
    if options.strip_credentials:
        from linksift._results.credentials import without_credentials

        steps.append(without_credentials)
    if options.registrable:
        steps.append(registrable)
    elif options.strip_www:
        steps.append(_without_www)
    if options.e164:
        steps.append(partial(_in_e164, region=options.region))

    def clean(value: str) -> str:
        for step in steps:
            value = step(value) or value  # a typed value may be all that a step drops
        return value

    return lru_cache(maxsize=4096)(clean) if steps else None


def _unwrapped(value: str, to_host: bool) -> str:
    if not possible_wrappers([value]):
        return value
    from linksift._results.wrappers import unwrapped

    return host_of(unwrapped(value)) if to_host else unwrapped(value)


def _without_www(host: str) -> str:
    """``www.com`` and ``www.co.uk`` have nothing left without it."""
    rest = host[len("www.") :] if host.lower().startswith("www.") else host
    return rest if "." in rest and (rest.count(".") > 1 or registrable(host) != host) else host


def _in_e164(value: str, region: str | None) -> str:
    from linksift._find.phone.e164 import in_e164, needs_region

    return value if needs_region(value, region) else in_e164(value, region) or value
