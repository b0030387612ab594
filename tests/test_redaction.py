"""A redacted copy holds no address or secret, changes nothing else, and can be turned back."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from file_makers import one_of_each
from linksift import Document, redact, restore
from linksift._cli import exact_text, main
from linksift._context import chunks
from linksift._sheets.redaction import Redactor, finding, first_pass

APP = Path(__file__).parent.parent / "app"


def run(*words, data=b""):
    command = [sys.executable, "-m", "linksift", *map(str, words)]
    environment = os.environ | {"PYTHONPATH": str(APP)}
    return subprocess.run(command, input=data, capture_output=True, env=environment, check=False)


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("From 203.0.113.9:22, not 127.0.0.1 or ::1.", "From [IP-1]:22, not 127.0.0.1 or ::1."),
        (
            "https://example.com/?email=ana%40example.com&a=1",
            "https://example.com/?email=[EMAIL-1]&a=1",
        ),
        ("https://example.com/?ip=8%2E8%2E8%2E8", "https://example.com/?ip=[IP-1]"),
        (
            "hunter2 opens postgres://u:hunter2@db.example.com",
            "[SECRET-1] opens postgres://u:[SECRET-1]@db.example.com",
        ),
        ("203-0-113-9.example.net [203.0.113.9]", "[IP-1].example.net [[IP-2]]"),
        ("Authorization: Bearer abcdef1234567890", "Authorization: Bearer [SECRET-1]"),
        ('name,password\r\nAna,"x,y1"\r\n', 'name,password\r\nAna,"[SECRET-1]"\r\n'),
        ("pat@example,com or ana (at) example (dot) org", "[EMAIL-1] or [EMAIL-2]"),
        ("[EMAIL-1] is not ana@example.com", "[EMAIL-1] is not [EMAIL-2]"),
        (
            "The key is good. See https://example.com/a.",
            "The key is good. See https://example.com/a.",
        ),
    ],
)
def test_the_copy_and_the_way_back(text, copy):
    redacted = redact(text)
    assert redacted.text == copy
    assert restore(copy, redacted.key) == text


def test_a_value_has_one_placeholder_in_every_spelling():
    redacted = redact("Call +44 20 7946 0958 or 020 7946 0958.")
    assert redacted.text == "Call [PHONE-1] or [PHONE-1]."
    assert restore(r"I rang \[PHONE-1\].", redacted.key) == "I rang +44 20 7946 0958."
    assert "7946" not in repr(redacted)


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("ana@example.com or ana@exam\nple.com today", "[EMAIL-1] or [EMAIL-1] today"),
        ("> to ana@mail.exam\r\n> ple.com, then", "> to [EMAIL-1], then"),
        ("https://example.org/?to=ana@exam\nple.com", "https://example.org/?to=[EMAIL-1]"),
        ("ana@example.com\nexample.org is ours", "[EMAIL-1]\nexample.org is ours"),
        ("to ana@host\nreport.txt", "to [EMAIL-1]\nreport.txt"),
        ("to ana@host\nbo.li@example.org", "to [EMAIL-1]\n[EMAIL-2]"),
    ],
)
def test_a_host_with_no_tld_goes_on_in_the_next_line(text, copy):
    assert redact(text).text == copy


@pytest.mark.parametrize(
    "name",
    [
        "passwd",
        "pwd",
        "Kennwort",
        "secret",
        "token",
        "signature",
        "credentials",
        "authorization",
        "session_id",
        "apikey",
        "appkey",
        "accesskey",
        "authkey",
        "privatekey",
        "key",
        "pass",
        "SİG",
        "auth",
        "sid",
        "myKey",
    ],
)
def test_each_name_of_a_secret(name):
    assert redact(f"İİ {name}=x7Gq2").text == f"İİ {name}=[SECRET-1]"


@pytest.mark.parametrize("count", [2, finding._FEW_SECRETS + 1])
def test_secrets_are_found_again_whether_few_or_many(count):
    text = "".join(f"token=ab{n}cd then ab{n}cd, not xab{n}cd\n" for n in range(count))
    copy = "".join(
        f"token=[SECRET-{n + 1}] then [SECRET-{n + 1}], not xab{n}cd\n" for n in range(count)
    )
    assert redact(text).text == copy


def test_chunks_that_the_first_pass_had_no_room_for(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK", 5000)
    text = "".join(f"a{n}@example.com from 203.0.113.{n % 200}\n" for n in range(900))
    whole = redact(text)
    monkeypatch.setattr(first_pass, "_MOST_KEPT", 900)
    assert redact(text) == whole and "@" not in whole.text


def test_a_text_that_changes_between_the_passes_is_searched_again():
    redactor = Redactor()
    list(redactor.learn([Document("ana@example.com")]))
    assert "".join(redactor.redact([Document("Now bo@example.org")])) == "Now [EMAIL-1]"


@pytest.mark.parametrize(("room", "readings"), [(1000, 1), (3, 2)])
def test_how_often_a_document_is_parsed(tmp_path, monkeypatch, capsys, room, readings):
    calls, read = [], exact_text.read_parts
    monkeypatch.setattr(exact_text, "read_parts", lambda *a, **k: calls.append(a) or read(*a, **k))
    monkeypatch.setattr(exact_text, "_MOST_KEPT", room)
    (file := tmp_path / "a.docx").write_bytes(one_of_each()["a.docx"])
    assert main(["redact", str(file)]) == 0
    assert "[EMAIL-1]" in capsys.readouterr().out and len(calls) == readings


def test_json_still_parses():
    text = '{"phone": 4155550123, "password": "a\\"b cd", "mail": "bo\\u0040example.org", "n": 3}'
    redacted = redact(text)
    expected = {"phone": "[PHONE-1]", "password": "[SECRET-1]", "mail": "[EMAIL-1]", "n": 3}
    assert json.loads(redacted.text) == expected
    assert restore(redacted.text, redacted.key) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_keeps_every_other_byte(tmp_path, codec):
    line = "Grüße für die schöne Müllerin, {} hört zu.\r\n"
    data, key = (line.format("jörg@example.com") * 3).encode(codec), tmp_path / "key.json"
    copy = run("redact", "--key", key, data=data)
    assert (copy.returncode, copy.stdout) == (0, (line.format("[EMAIL-1]") * 3).encode(codec))
    assert b"names and street addresses are not found" in copy.stderr
    assert os.name == "nt" or key.stat().st_mode & 0o077 == 0
    assert run("restore", "--key", key, data=copy.stdout).stdout == data


def test_a_secret_that_is_named_late_is_hidden_in_an_earlier_chunk():
    filler = b"Nothing to see in this line.\n" * 50_000
    copy = run("redact", data=b"tried hunter2\n" + filler + b"password=hunter2\n").stdout
    assert copy == b"tried [SECRET-1]\n" + filler + b"password=[SECRET-1]\n"


def test_a_key_is_added_to_and_never_replaced(tmp_path):
    key = tmp_path / "key.json"
    run("redact", "--key", key, data=b"ana@example.com")
    second = run("redact", "--key", key, data=b"bo@example.com ana@example.com")
    assert second.stdout == b"[EMAIL-2] [EMAIL-1]"
    key.write_text("notes")
    refused = run("redact", "--key", key, data=b"ana@example.com")
    assert (refused.returncode, refused.stdout, key.read_text()) == (1, b"", "notes")


def test_the_commands_choices():
    flags = ["--add", "url", "--leave", "ip", "--word", "Ana", "--keep", "bo@example.com"]
    copy = run("redact", *flags, data=b"Ana bo@example.com 8.8.8.8 https://example.org/a")
    assert copy.stdout == b"[WORD-1] bo@example.com 8.8.8.8 [URL-1]"


def test_a_mail_gives_its_decoded_text_and_never_a_mail(tmp_path):
    mail = b"From: ana@example.com\nContent-Transfer-Encoding: base64\n\nQXNrIGJvQGV4YW1wbGUub3Jn\n"
    copy = run("redact", data=mail).stdout
    assert b"Ask [EMAIL-2]" in copy
    assert b"QXNr" not in copy
    assert run("redact", "-o", tmp_path / "copy.eml", data=mail).returncode == 2


@pytest.mark.parametrize("mode", [[], ["--each"]])
def test_a_build_can_refuse_a_folder_with_an_address(tmp_path, mode):
    (tmp_path / "vendor").mkdir()
    (tmp_path / "vendor" / "authors.txt").write_text("ana@example.com")
    (tmp_path / "index.md").write_text("Nothing here.")
    check = ["emails", tmp_path, "--fail-if-found", *mode]
    assert run(*check).returncode == 3
    for glob in ("endor", f"*{tmp_path.parent.name}*"):
        assert run(*check, "--exclude-path", glob).returncode == 3
    for glob in ("vendor", "vendor/", "./vendor/*", "**/*.txt"):
        assert run(*check, "--exclude-path", glob).returncode == 0
    assert run(*check, "--exclude-domain", "example.com").returncode == 0
    assert run(*check, tmp_path / "missing.txt").returncode == 1
