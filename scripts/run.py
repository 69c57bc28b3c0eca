"""Run a command in the project's own environment, which is made on first use.

python scripts/run.py exactsubset check examples
python scripts/run.py pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")


def install(extras):
    """Install again only when the project's requirements have changed."""
    stamp = HOME / f"installed{extras}.toml"
    requirements = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing exactsubset{extras} in {HOME} ...", file=sys.stderr)
    if not BIN.exists():
        venv.create(HOME, with_pip=True)
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}{extras}"], stdout=sys.stderr):
        sys.exit("The install failed.")
    stamp.write_bytes(requirements)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    program, *arguments = sys.argv[1:]
    install("" if program == "exactsubset" else "[dev]")
    try:
        sys.exit(subprocess.call([BIN / program, *arguments]))
    except KeyboardInterrupt:
        sys.exit(130)
