"""What a name's labels suggest by themselves. These lists flag or demote, and never drop."""

import re

from linksift._grammar import FILE_EXTENSIONS, FILE_TLDS, SOURCE_TLDS, any_of, words

PACKAGE_ROOTS = words("com org io java javax")
RECEIVERS_OF_CLASSES = words("self this")
USUAL_VARIABLES = words(
    "cls os sys window document console process logger logging log math np pd plt df obj "
    "object item el elem element node event err error e req res request response ctx context "
    "props state args opts options config settings params user row record model result data "
    "file path string str array list values java android system module daemon kern"
)

# Labels that programs and files have and hosts do not: "my_notes", "page.html.in".
_ODD_LABEL = re.compile(r"[A-Za-z0-9]_|\._|^Makefile|\.(?:html|js|h|c)\.[a-z]++$")
_TEMPLATE_OF = any_of(FILE_EXTENSIONS | FILE_TLDS | words("pc cmake conf cfg ini spec toml"))
_FILE_NAME = re.compile(
    rf"^[A-Z]{{5,}}+\.(?:{any_of(FILE_TLDS | SOURCE_TLDS)})$|\.{_TEMPLATE_OF}\.in$"
    r"|^(?:[a-z]++-)?(?:requirements|constraints|config(?:ure)?|setup|install|main|index|script"
    rf"|tests?|utils?)(?:-[a-z]++)?\.{any_of(FILE_TLDS | SOURCE_TLDS)}$"
)


def has_odd_label(host: str) -> bool:
    return _ODD_LABEL.search(host) is not None


def is_file_name(host: str) -> bool:
    """Named as a project's files are: ``THANKS.in``, ``zlib.pc.in``, ``setup.pl``."""
    return has_odd_label(host) or _FILE_NAME.search(host) is not None


def is_variable(label: str) -> bool:
    return len(label) == 1 or label in USUAL_VARIABLES or label in RECEIVERS_OF_CLASSES
