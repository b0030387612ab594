"""Generated texts to time extractors on. The same ones on every run."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from quopri import encodestring
from textwrap import fill

SIZE = 2_000_000  # bytes of UTF-8

_WORDS = (
    "the of and to in that it is was for on are as with they at be this from have or by one had "
    "not but what all were when we there can which their said if will each about how up out them "
    "then many some so these would other into has more two like see time could make than first "
    "been its who now people made over did down only way find use may water long little very "
    "after words called just where most know through back much before good new write our report "
    "team review window growth market harbour season library method country question don’t café"
)
_CHINESE = (
    "我们 今天 发布 最新 版本 用户 可以 通过 网站 查看 详细 内容 如果 问题 团队 提供 服务 活动 "
    "时间 地点 报名 数据 分析 市场 发展 技术 研究 学校 城市 文化 的 了 和 在 是"
)


class _Writer:
    def __init__(self) -> None:
        self.rng = random.Random(58)
        self._words = _WORDS.split()
        self._names = [word for word in self._words if len(word) > 3 and word.isascii()]

    def name(self) -> str:
        return self.rng.choice(self._names)

    def host(self) -> str:
        front = self.rng.choice(["", "", "www.", "docs.", "cdn-1."])
        return f"{front}{self.name()}.{self.rng.choice(['com', 'com', 'org', 'io', 'co.uk', 'de'])}"

    def path(self) -> str:
        number = self.rng.randrange(100_000)
        paths = [
            "",
            f"/{self.name()}/{number}",
            f"/{self.name()}/{self.name()}-{self.name()}.html",
            f"/search?q={self.name()}&page={number}",
            f"/{self.name()}#{self.name()}",
            f"/wiki/{self.name().title()}_({self.name()})",
        ]
        return self.rng.choices(paths, [2, 8, 8, 5, 2, 1])[0]

    def url(self, *, scheme: bool = False) -> str:
        if not scheme and self.rng.random() < 0.1:
            return f"www.{self.name()}.com{self.path()}"
        return f"{self.rng.choice(['https'] * 9 + ['http'])}://{self.host()}{self.path()}"

    def email(self) -> str:
        return f"{self.name()}.{self.name()}@{self.name()}.{self.rng.choice(['com', 'org'])}"

    def phone(self) -> str:
        shapes = ["+1 202 555 {}", "(312) 555-{}", "415-555-{}", "+44 20 7946 {}"]
        return self.rng.choice(shapes).format(f"{self.rng.randrange(10_000):04}")

    def direct_line(self) -> str:
        """A number that is rarely given twice."""
        rng = self.rng
        area = rng.choice([202, 212, 305, 312, 415, 503, 617, 713])
        shapes = ["+1 {} {} {}", "+1{}{}{}", "({}) {}-{}", "{}-{}-{}", "+44 20 7{1} {2}"]
        return rng.choice(shapes).format(area, rng.randrange(220, 900), rng.randrange(1000, 10_000))

    def ip_address(self) -> str:
        return ".".join(str(self.rng.randrange(1, 255)) for _ in range(4))

    def sentence(self, link: Callable[[], str]) -> str:
        words = self.rng.choices(self._words, k=self.rng.randint(8, 24))
        words[self.rng.randrange(len(words) - 1)] += ","
        extras = [link, self.email, self.phone, self.host, lambda: str(self.rng.randrange(2030))]
        extra = self.rng.choices([*extras, self.name], [12, 3, 2, 2, 10, 71])[0]
        words.insert(self.rng.randint(1, len(words)), extra())
        return words[0].title() + " " + " ".join(words[1:]) + ". "


def _prose(writer: _Writer) -> Iterator[str]:
    while True:
        yield "".join(writer.sentence(writer.url) for _ in range(5)).rstrip() + "\n\n"


def _html(writer: _Writer) -> Iterator[str]:
    def anchor() -> str:
        return f'<a href="{writer.url(scheme=True).replace("&", "&amp;")}">{writer.name()}</a>'

    while True:
        text = "".join(writer.sentence(anchor) for _ in range(3))
        yield (
            f'<div class="card {writer.name()}">\n  <h2>{anchor()}</h2>\n'
            f'  <img src="/img/{writer.name()}@2x.png" alt="" width="320">\n'
            f"  <p>{text}&nbsp;&mdash; {writer.name()}</p>\n</div>\n"
        )


def _log(writer: _Writer) -> Iterator[str]:
    rng = writer.rng
    while True:
        address = writer.ip_address()
        user = writer.email() if rng.random() < 0.1 else "-"
        yield (
            f"{address} - {user} [12/Mar/2024:10:{rng.randrange(60):02}:07 +0000] "
            f'"GET {writer.path() or "/"} HTTP/1.1" 200 {rng.randrange(90_000)} '
            f'"{writer.url(scheme=True)}"\n'
        )


def _chinese(writer: _Writer) -> Iterator[str]:
    rng, words = writer.rng, _CHINESE.split()
    while True:
        extras: list[Callable[[], str]] = [writer.url, writer.email, writer.phone, str]
        extra = rng.choices(extras, [12, 3, 2, 83])[0]
        first, second = ("".join(rng.choices(words, k=rng.randint(5, 12))) for _ in range(2))
        yield f"{first}，{second}{extra()}。" + rng.choice(["", "", "", "\n"])


def _contacts(writer: _Writer) -> Iterator[str]:
    """A CSV in which nearly every address is another one, as in a client's export."""
    rng = writer.rng
    yield "Name,Company,Email,Phone,Website,Last contact\n"
    while True:
        first, last, company = writer.name(), writer.name(), writer.name() + writer.name()
        domain = f"{company}.{rng.choice(['com', 'com', 'com', 'org', 'io', 'co.uk', 'de'])}"
        host = rng.choice([domain, domain, "gmail.com", "outlook.com"])
        email = f"{first}{rng.choice(['.', '_', ''])}{last}{rng.randrange(100)}@{host}"
        site = rng.choice(["https://", "https://www.", "www.", ""]) + domain
        date = f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        name = f"{first} {last}".title()
        yield f'{name},"{company.title()}, Inc.",{email},{writer.direct_line()},{site},{date}\n'


def _mail(writer: _Writer) -> Iterator[str]:
    """The source of a mailing list's messages, which is mostly headers."""
    rng = writer.rng
    while True:
        sender, server = writer.email(), writer.host()
        date = f"Thu, 22 Aug 2024 12:{rng.randrange(60):02}:{rng.randrange(60):02} +0100"
        yield f"From {sender}  Thu Aug 22 12:36:23 2024\nReturn-Path: <{sender}>\n"
        for _ in range(rng.randint(3, 6)):
            yield (
                f"Received: from {writer.host()} ([{writer.ip_address()}])\n"
                f"\tby mx.{server} (8.11.6/8.11.6) with ESMTP id {rng.getrandbits(40):X}\n"
                f"\tfor <{writer.email()}>; {date}\n"
            )
        is_quoted = rng.random() < 0.2
        body = fill("".join(writer.sentence(writer.url) for _ in range(8)), 72) + "\n"
        yield (
            f"From: {writer.name().title()} {writer.name().title()} <{sender}>\n"
            f"To: users@{server}\nSubject: Re: {writer.name()} {writer.name()}\nDate: {date}\n"
            f"Message-ID: <{rng.getrandbits(48)}.{rng.randrange(9999)}@{writer.host()}>\n"
            f"List-Unsubscribe: <https://{server}/mailman/listinfo/users>,\n"
            f"\t<mailto:users-request@{server}?subject=unsubscribe>\n"
            "Content-Type: text/plain; charset=utf-8\n"
            f"Content-Transfer-Encoding: {'quoted-printable' if is_quoted else '8bit'}\n\n"
            f"{encodestring(body.encode()).decode() if is_quoted else body}\n"
        )


def contact_list(rows: int) -> str:
    """A CSV with a header and so many contacts."""
    return "".join(islice(_contacts(_Writer()), 1 + rows))


_GENERATORS = {
    "prose": _prose,
    "HTML": _html,
    "log": _log,
    "Chinese": _chinese,
    "contacts": _contacts,
    "mail": _mail,
}


def corpora(size: int = SIZE) -> dict[str, str]:
    """Each corpus by name."""
    texts = {}
    for name, parts in _GENERATORS.items():
        data = bytearray()
        for part in parts(_Writer()):
            data += part.encode()
            if len(data) >= size:
                break
        texts[name] = data.decode()
    return texts


def cut_into(text: str, count: int) -> Iterator[str]:
    """That many parts of a text, with about as many lines in each."""
    lines = text.splitlines(keepends=True)
    for number in range(count):
        yield "".join(lines[number * len(lines) // count : (number + 1) * len(lines) // count])
