"""Write every generated table."""

from pathlib import Path

from tools.generate import characters, countries, groupings, suffixes, trackers

DATA = Path(__file__).resolve().parents[2] / "app" / "linksift" / "_data"


def modules() -> dict[Path, str]:
    """Each generated file with the source it should have."""
    return {
        DATA / "characters.py": characters.module(),
        DATA / "countries.py": countries.module(),
        DATA / "groupings.py": groupings.module(),
        DATA / "tlds.py": suffixes.tld_module(),
        DATA / "suffixes.py": suffixes.suffix_module(),
        DATA / "trackers.py": trackers.module(),
    }


if __name__ == "__main__":
    for path, source in modules().items():
        path.write_text(source, encoding="utf-8")
