"""A bare name is judged by its region, and by what the text around it says."""

import random

import pytest

import linksift
from linksift._context import chunks
from linksift._find import domain
from linksift._kinds import Options
from marked import check, unmarked

CODE = [
    "const box = {\n  top: rect.top + gap,\n};",
    "if bounds.top > 0 {",
    "total := order.tax + item.pro",
    "<script>var y = pos.top;</script>",
    'function(e){t=i.top;s.set("nonce",u.nc),e=n.gm?.crypto}',
    "def f(server):\n    self.host = server.host",
    "def f(a)\n  puts ⟬shop.de⟭{file_or_code}\n  shop.close(a)\nend",
    "const owner = ⟬user.org⟭{file_or_code};",
    "<style>\nbody.blog .sidebar { margin: 0 }\n</style>",
    "div.shop,\nli.news > a:hover{color:red}#menu.top{}",
    "my-card.top { margin: 0; }",
    "div.top, " + ".a .b, " * 100 + "p {}",
]

BESIDE_CODE = [
    'function f() {\n  // see ⟦example.de⟧\n  go("⟦example.io⟧"); /* ⟦example.fr⟧ */\n}',
    "f() {\n  HOST=⟦example.io⟧; curl ⟦example.de⟧ | sh\n  ping ⟦example.fr⟧ && echo ok\n}",
    "server {\n  server_name ⟦example.de⟧ ⟦example.io⟧;\n}",
    "⟦my-site.io⟧ {\n  reverse_proxy localhost:8080\n}",
    "⟦video.example.de⟧ {\n  encode gzip\n}",
    "Content-Type: application/vnd.ms-excel",
    'hosts: [⟦example.app⟧, ⟦example.it⟧]\ncommand: run("x")',
    "INFO connected to ⟦db.example.io⟧ {status: 200}",
    'Hosts: ⟦example.de⟧; ⟦example.fr⟧\nrun("x")',
    'Ana,Acme(US),⟦example.io⟧,1\nBo,Foo("x"),⟦example.de⟧,2',
    "| a | ⟦example.io⟧ | f(x, y) |",
    "[⟦example.io⟧](/a) and `f(a, b)`",
    "Put a <script> tag on ⟦example.shop⟧, then wait",
    "<script>f(a);</script><li>⟦example.top⟧</li>",
    "1;Bar;⟬data.pl⟭{file_or_code}",
]

FIELDS_AND_LISTS = [
    '{"domains": ["⟦example.md⟧", "⟦p.example.pl⟧"], "file": "⟬a.md⟭{file_or_code}"}',
    '{\n "allowedHosts": [\n  "⟦example.md⟧",\n  "⟦example.sh⟧"\n ]\n}',
    "domains:\r\n  - ⟦example.md⟧\r\n  - ⟦data.pl⟧\r\n",
    "name,website,file\nA,⟦example.md⟧,⟬notes.md⟭{file_or_code}\n",
    "domain\n" + "⟦example.md⟧\n" * 100,
    "<domain>⟦example.rs⟧</domain>",
    "1,⟦example.com⟧\n2,⟦example.md⟧\n3,⟦example.ru⟧",
    "0.0.0.0 ⟦ads.com⟧\n0.0.0.0 ⟦example.md⟧\n0.0.0.0 ⟦ads.de⟧",
    "⟦example.pl⟧\n⟦sklep.pl⟧",
    "⟬README.md⟭{file_or_code}\n⟦example.com⟧\n⟬deploy.sh⟭{file_or_code}\nnotes.txt",
    "Deploy the site\n\n⟬intro.md⟭{file_or_code}",
    '{"url": "⟦intro.md⟧{file_like}"}',
]

PROSE = [
    "Mehr auf ⟦phpBB.de⟧ und bei ⟦Example.DE⟧",
    "Serwis ⟦example.pl⟧ podał wiadomość",
    "Uruchom skrypt ⟬backup.pl⟭{file_or_code} na serwerze",
    "Sklep sprzedaje m.in. chleb, compra p.es. pane",
    "Use ⟦t.co⟧. or ⟦a.ws⟧",
    "Add it to ⟦requirements.in⟧{file_like}. Shop at ⟦example.in⟧ or ⟦jmi.nic.in⟧",
    "WARN ⟦batch.job.id⟧{file_like} is not used by ⟦example.web.id⟧",
    "⟦example.rs⟧ is down, says ana@⟦example.rs⟧",
    r"Book at https:\\⟦hotel.example.de⟧\booking or http:/⟦example.fr⟧/a",
    "Visit ⟦self.com⟧ for recipes",
]

EXAMPLES = CODE + BESIDE_CODE + FIELDS_AND_LISTS + PROSE


@pytest.mark.parametrize("example", EXAMPLES)
def test_example(example):
    check(example, "domain")


def mixture(seed):
    rng = random.Random(seed)
    fillers = ["\n", "\n\n", " ", "\n" + "Plain words &amp; more. " * 70 + "\n"]
    return "".join(unmarked(each) + rng.choice(fillers) for each in rng.choices(EXAMPLES, k=200))


@pytest.mark.parametrize("seed", range(3))
def test_tiny_chunks_give_what_the_whole_gives(seed, monkeypatch):
    text = mixture(seed) + "\ndomain\n" + "".join(f"site{row}.md\n" for row in range(600))
    whole = linksift.extract(text, "domain")
    monkeypatch.setattr(chunks, "CHUNK", 900)
    assert linksift.extract(text, "domain") == whole


@pytest.mark.parametrize(
    "value",
    [
        " ",
        ".",
        "..",
        "a.",
        ".é",
        "[",
        "xn--",
        "xn--\x80.é",
        "xn--99999999",
        "\ud800.a",
        "\xad.\xad",
    ],
)
def test_any_typed_value_has_a_key_and_notes(value):
    options = Options("domain", {})
    assert len(domain.keys([value], options)) == 1
    assert isinstance(domain.notes(value, options), list)
