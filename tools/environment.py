"""The project's virtual environment, with the pinned Python packages."""

import os
import subprocess
import sys
from pathlib import Path

from tools.project import APP, ROOT, BuildError

VENV = ROOT / ".venv"
REQUIREMENTS = ROOT / "requirements"


def prepare(group: str) -> Path:
    """Install requirements/<group>.txt unless that is done, and return the environment's Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python gets to see
        raise BuildError("Python 3.11 or newer is needed")
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = b"".join(path.read_bytes() for path in sorted(REQUIREMENTS.glob("*.txt")))
    stamp = VENV / f"{group}.installed"
    if python.exists() and stamp.exists() and stamp.read_bytes() == pins:
        return python

    print(f"Installing requirements/{group}.txt into .venv", flush=True)
    has_pip = python.with_name("pip" + python.suffix).exists()
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV]):
        raise BuildError("could not create .venv (on Debian and Ubuntu, install python3-venv)")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"]
    if subprocess.call([python, *install, REQUIREMENTS / f"{group}.txt"]):
        raise BuildError(
            f"could not get the Python packages in requirements/{group}.txt. "
            "A first build needs to reach PyPI, or the index that pip is set to use."
        )
    # The checkout's own package becomes importable, as with an editable install.
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(subprocess.check_output([python, "-c", where], text=True).strip())
    (packages / "linksift.pth").write_text(f"{os.path.relpath(APP, packages)}\n")
    stamp.write_bytes(pins)
    return python
