"""The kinds and their options. The page, the command and the library are built from these."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, overload

from linksift._grammar import WEB_ADDRESS

_Value = TypeVar("_Value")


class Kind(NamedTuple):
    """One kind of address. Its finder is the package of its name in ``_find``."""

    name: str
    plural: str  # in lower case, the subcommand and the name of a download
    has_host: bool = True
    is_link: bool = False  # it may be opened, wrapped, or relative to a base
    is_host: bool = False  # it is also found as the host of other kinds
    in_contact_links: bool = True  # found in the likes of mailto:, once percent escapes are undone
    is_numeric: bool = False  # a machine's address as a number, which is public or private
    lower_case: bool = False
    reaches_a_person: bool = False
    tools: tuple[str, ...] = ("duplicate-lines",)  # the companions that the page can send it to


_WITH_ENTITIES = ("duplicate-lines", "html-entities")

KindName = Literal["url", "email", "domain", "phone", "ip"]  # for type checkers
KINDS = {
    kind.name: kind
    for kind in (
        Kind(
            "url",
            "URLs",
            is_link=True,
            in_contact_links=False,
            tools=("url-parser", *_WITH_ENTITIES),
        ),
        Kind("email", "Emails", reaches_a_person=True, tools=_WITH_ENTITIES),
        Kind("domain", "Domains", is_host=True, lower_case=True),
        Kind("phone", "Phones", has_host=False, reaches_a_person=True),
        Kind("ip", "IPs", has_host=False, is_numeric=True),
    )
}

CONTACT_KINDS = tuple(name for name, kind in KINDS.items() if kind.reaches_a_person)


class Option(Generic[_Value]):
    """An option's help, and its default for each kind that takes it."""

    def __init__(
        self,
        label: str,
        *,
        cleaning: bool = False,
        shared: bool = False,
        in_page: bool = True,
        **defaults: _Value,
    ) -> None:
        self.label = label
        self.cleaning = cleaning  # the page shows it under "Clean up the list"
        self.shared = shared  # the page has one setting of it for all kinds
        self.in_page = in_page  # the page has a remembered control, a parameter and an attribute
        self.defaults = defaults

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, options: None, owner: type) -> Self: ...
    @overload
    def __get__(self, options: "Options", owner: type) -> _Value: ...
    def __get__(self, options: "Options | None", owner: type) -> Any:
        """Python only asks for an option that the kind does not take, which is off."""
        return self if options is None else False


class TextOption(Option[str | None]):
    """An option of one kind whose value is a text, or None."""

    def __init__(
        self, label: str, kind: str, metavar: str, check: Callable[[object], str], *, in_page: bool
    ) -> None:
        super().__init__(label, in_page=in_page)
        self.defaults = {kind: None}
        self.metavar = metavar
        self.check = check  # it gives the value to use, or raises ValueError


def _checked_kind(kind: object) -> str:
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}: use one of {', '.join(KINDS)}")
    return kind


def _checked_region(region: object) -> str:
    from phonenumbers import SUPPORTED_REGIONS

    if not isinstance(region, str) or region.upper() not in SUPPORTED_REGIONS:
        raise ValueError(f"unknown region {region!r}: use a two-letter code such as US, GB or DE")
    return region.upper()


def _checked_base(base: object) -> str:
    if not isinstance(base, str) or not WEB_ADDRESS.fullmatch(base.strip()):
        raise ValueError(f"base {base!r} is not a whole address such as https://example.com/blog/")
    return base.strip()


class Options:
    """A kind with its checked options."""

    www = Option("Also find addresses that start with www.", url=True)
    bare = Option("Also find bare domains, like example.com", url=False, domain=True)
    decode = Option("Undo escapes, like &amp; and \\/", cleaning=True, **dict.fromkeys(KINDS, True))
    strip_www = Option("Drop a leading www.", domain=False)
    registrable = Option("Reduce to the registrable domain", domain=False)
    region = TextOption(
        "Region for numbers with no +", "phone", "CODE", _checked_region, in_page=True
    )
    e164 = Option("Add the country code, like +12025550143 (E.164)", phone=False)
    unwrap = Option(
        "Unwrap Safe Links, Proofpoint and Google redirects",
        cleaning=True,
        shared=True,
        url=True,
        domain=True,
    )
    doi = Option("List a printed DOI as its https://doi.org/ link", cleaning=True, url=True)
    strip_tracking = Option("Drop tracking parameters", cleaning=True, url=False)
    strip_credentials = Option("Drop user names and passwords", cleaning=True, url=False)

    any_scheme = Option("Also find links like s3:// and postgres://", url=False)
    repair = Option(
        "List each suggestion in place of its result",
        in_page=False,
        **dict.fromkeys(KINDS, False),
    )
    base = TextOption(
        "Resolve relative links against this address", "url", "URL", _checked_base, in_page=False
    )
    assets = Option(
        "Also list the scripts, styles and pictures that markup loads", in_page=False, url=True
    )
    merge = Option("Count near-repeats of a link as one", in_page=False, url=False)

    def __init__(self, kind: str, given: Mapping[str, object]) -> None:
        """Fill in the defaults. Raise ValueError for a wrong kind, option or value."""
        self.kind = _checked_kind(kind)
        values = {each.name: each.defaults[kind] for each in OPTIONS if kind in each.defaults}
        for name, value in given.items():
            if name not in values:
                known = any(option.name == name for option in OPTIONS)
                fault = "option {!r} is for another kind" if known else "unknown option {!r}"
                raise ValueError(f"{fault.format(name)}: kind {kind!r} takes {', '.join(values)}")
            if isinstance(values[name], bool) and not isinstance(value, bool):
                raise ValueError(f"option {name!r} must be True or False, not {value!r}")
            option = getattr(Options, name)
            is_text = isinstance(option, TextOption) and value is not None
            values[name] = option.check(value) if is_text else value
        if "unwrap" in values and "unwrap" not in given:
            values["unwrap"] = values["decode"]  # without it, the list is as written
        vars(self).update(values)

    def takes(self, option: str) -> bool:
        """Whether the kind has an option of this name."""
        return option in vars(self)

    def changed(self, **values: object) -> "Options":
        """A copy with other values, which are not checked."""
        other = copy(self)
        vars(other).update(values)
        return other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.kind, self.region, self.e164))


OPTIONS: tuple[Option[Any], ...] = tuple(
    value for value in vars(Options).values() if isinstance(value, Option)
)


def options_of_each(kinds: Iterable[object], given: Mapping[str, object]) -> list[Options]:
    """Each kind once, with those of the options that it takes. One that none takes is an error."""
    names = sorted(set(map(_checked_kind, kinds)), key=[*KINDS].index)
    if not names:
        raise ValueError(f"no kind is given: use one or more of {', '.join(KINDS)}")
    if len(names) == 1:
        return [Options(names[0], given)]
    takers = {option.name: option.defaults.keys() & names for option in OPTIONS}
    for name in given:
        if not takers.get(name):
            fault = "option {!r} is for another kind" if name in takers else "unknown option {!r}"
            taken = ", ".join(filter(takers.get, takers))
            raise ValueError(f"{fault.format(name)}: kinds {', '.join(names)} take {taken}")
    return [
        Options(kind, {name: value for name, value in given.items() if kind in takers[name]})
        for kind in names
    ]
