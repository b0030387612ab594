"""Build small files of each format, as their own programs lay them out."""

import gzip
import io
import zipfile
import zlib
from email.message import EmailMessage
from types import SimpleNamespace
from unittest import mock

import pyaes
import pypdf

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(30)


def packed(parts, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def relationships(*links):
    """Each link is (id, kind, target)."""
    rows = "".join(
        f'<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for id, kind, target in links
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{rows}</Relationships>'


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def word_part(body):
    return f'<w:document xmlns:w="{SCHEMAS}/w" xmlns:r="{RELATIONS}">{body}</w:document>'


def docx(body, *links, parts=None):
    return packed(
        {
            "_rels/.rels": relationships(("1", "officeDocument", "word/document.xml")),
            "word/document.xml": word_part(body),
            "word/_rels/document.xml.rels": relationships(*links),
            **(parts or {}),
        }
    )


def xlsx(rows, *links, after="", strings="", styles=""):
    return packed(
        {
            "_rels/.rels": relationships(("1", "officeDocument", "/xl/workbook.xml")),
            "xl/workbook.xml": '<workbook><sheets><sheet r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relationships(
                ("a", "worksheet", "worksheets/one.xml"),
                ("b", "sharedStrings", "strings.xml"),
                ("c", "styles", "styles.xml"),
            ),
            "xl/worksheets/one.xml": f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>",
            "xl/worksheets/_rels/one.xml.rels": relationships(*links),
            "xl/strings.xml": f"<sst>{strings}</sst>",
            "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
        }
    )


def pptx():
    """Two slides, shown in the opposite order to their names."""
    link = '<a:r><a:rPr><a:hlinkClick r:id="l"/></a:rPr><a:t>{}</a:t></a:r>'
    order = '<p:sldId id="256" r:id="b"/><p:sldId id="257" r:id="a"/>'
    return packed(
        {
            "ppt/presentation.xml": f"<p:presentation><p:sldIdLst>{order}</p:sldIdLst>"
            "</p:presentation>",
            "ppt/_rels/presentation.xml.rels": relationships(
                ("a", "slide", "slides/1.xml"), ("b", "slide", "slides/2.xml")
            ),
            "ppt/slides/1.xml": f"<p:sld><a:p>{link.format('our ')}{link.format('shop')}</a:p>"
            "</p:sld>",
            "ppt/slides/_rels/1.xml.rels": relationships(
                ("l", "hyperlink", "https://example.org/shop"), ("n", "notesSlide", "../notes.xml")
            ),
            "ppt/slides/2.xml": "<p:sld><a:p><a:r><a:t>First</a:t></a:r></a:p></p:sld>",
            "ppt/notes.xml": "<p:notes><a:p><a:r><a:t>ann@example.com</a:t></a:r></a:p></p:notes>",
        }
    )


def odf(body, manifest="<manifest/>"):
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": manifest,
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def pdf(content, *annotations, catalog=""):
    stream = zlib.compress(b"BT /F 12 Tf 72 720 Td %s ET" % content.encode())
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog.encode(),
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font"
        b" << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> /Annots [%s] >>"
        % " ".join(annotations).encode(),
        b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream" % (len(stream), stream),
    ]
    data, table = b"%PDF-1.7\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return data + table + b"trailer << /Size 5 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % len(data)


def pdf_link(target):
    return f"<< /Subtype /Link /A << /S /URI /URI ({target}) >> >>"


def aes_pdf(data, algorithm, password=""):
    """pypdf writes it, with the AES that it otherwise takes from a native package."""

    def cbc(key, iv, plain, padding=pyaes.PADDING_NONE):
        encrypter = pyaes.Encrypter(pyaes.AESModeOfOperationCBC(key, iv), padding)
        return encrypter.feed(plain) + encrypter.feed()

    def cipher(key):
        iv = bytes(range(16))
        return SimpleNamespace(
            encrypt=lambda plain: iv + cbc(key, iv, plain, pyaes.PADDING_DEFAULT)
        )

    def ecb(key, block):
        return pyaes.AESModeOfOperationECB(key).encrypt(block)

    names = {"CryptAES": cipher, "aes_cbc_encrypt": cbc, "aes_ecb_encrypt": ecb}
    writer, buffer = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    with mock.patch.multiple("pypdf._encryption", **names):
        writer.encrypt(password, "owner", algorithm=algorithm)
        writer.write(buffer)
    return buffer.getvalue()


def mail(body="Hello", html=None, attachments=(), **headers):
    message = EmailMessage()
    for name, value in {"From": "ann@example.com", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, cte="quoted-printable")
    if html:
        message.add_alternative(html, subtype="html", cte="base64")
    for name, data in attachments:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    for number, part in enumerate(message.walk()):
        if part.is_multipart():
            part.set_boundary(f"boundary-{number}")
    return message.as_bytes()


def one_of_each():
    """By name, a file of every format that holds ann@example.com."""
    address = "ann@example.com"
    link = f'<w:hyperlink r:id="l">{run(address)}</w:hyperlink>'
    letter = docx(
        f"<w:tbl><w:tr><w:tc><w:p>{link}</w:p></w:tc></w:tr></w:tbl>",
        ("l", "hyperlink", "https://example.com/"),
    )
    cell = f"<table:table-cell><text:p>{address}</text:p></table:table-cell>"
    return {
        "a.txt": f"Grüße {address}".encode("utf-16"),
        "a.html": f'<html xmlns="http://a.example/"><meta charset="koi8-r">{address}'.encode(),
        "a.gz": gzip.compress(address.encode(), mtime=0),
        "a.vcf": b"BEGIN:VCARD\nEMAIL;CHARSET=UTF-8;QUOTED-PRINTABLE:ann=40exa=\nmple.com\n",
        "a.eml": mail(html="<a href='http://a.example'>é</a>", attachments=[("a.docx", letter)]),
        "a.mbox": b"From a Tue Mar 12 10:00:00 2024\n" + mail(Subject="Grüße"),
        "a.docx": letter,
        "a.xlsx": xlsx(
            '<row><c r="B1" t="s"><v>0</v></c><c><f>HYPERLINK("mailto:"&amp;B1)</f></c></row>',
            strings=f"<si><t>{address}</t></si>",
        ),
        "a.pptx": pptx(),
        "a.ods": odf(
            f"<office:spreadsheet><table:table><table:table-row>{cell}</table:table-row>"
            "</table:table></office:spreadsheet>"
        ),
        "a.pdf": pdf(f"({address}) Tj", pdf_link("https://example.com/")),
        "a.rtf": rb'{\rtf1{\field{\*\fldinst HYPERLINK "mailto:ann@example.com"}{\u233?\'e9}}}',
    }
