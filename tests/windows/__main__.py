"""Runs the tests on Windows Python, under Wine: `python -m tests.windows [pytest's arguments]`."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOME = Path(os.environ.get("PBTA_WINE") or ROOT / ".venv/windows").absolute()
PYTHON = HOME / "python"
PACKAGES = PYTHON / "Lib/site-packages"
PREFIX = HOME / "wine"
VERSION = "3.11"

TOOLS = {
    "wine": "Install it with your system's package manager: apt install wine wine64",
    "micromamba": "It fetches Windows Python from conda-forge. Put it on the PATH.",
    "uv": "Install it: pip install uv",
}
TESTING = ("freezegun", "hypothesis", "markdown-it-py", "playwright", "pytest", "pyyaml")
SHARE = r"\\pbta-tests\share"
"""A folder of the prefix, which Wine shows under a network name."""


def _tool(name):
    found = shutil.which(name, path=os.pathsep.join((str(Path(sys.executable).parent), *os.get_exec_path())))
    return found or sys.exit(f"These tests need {name}.\n  {TOOLS[name]}")


def _install():
    """Again whenever the project's requirements change."""
    if not (PYTHON / "python.exe").exists():
        source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
        create = [_tool("micromamba"), "create", "--yes", "--quiet", "--prefix", PYTHON]
        subprocess.run([*create, *source, f"python={VERSION}"], check=True)
    project = (ROOT / "pyproject.toml").read_text("utf-8")
    installed = HOME / "installed.toml"
    if not installed.exists() or installed.read_text("utf-8") != project:
        extras = tomllib.loads(project)["project"]["optional-dependencies"]["dev"]
        wanted = [requirement for requirement in extras if requirement.startswith(TESTING)]
        platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
        install = [_tool("uv"), "pip", "install", "--quiet", "--python", sys.executable, "--target", PACKAGES]
        subprocess.run([*install, *platform, "--editable", ROOT, *wanted], check=True)
        installed.write_text(project, "utf-8")


def _environment():
    """Without the caller's settings for Python, which could hide a fault of encoding."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return inherited | {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "wbemprox=;mscoree=;mshtml=",  # WMI stops `serve`; the others ask to install
        "WINEPATH": _on_drive_z(PYTHON / "Library/bin"),
        "PYTHONPATH": _on_drive_z(ROOT),
        "PYTHONPYCACHEPREFIX": _on_drive_z(HOME / "bytecode"),
        "PBTA_TEST_SHARE": SHARE,
    }


def _on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def _make_prefix(wine, environment):
    if not (PREFIX / "system.reg").exists():
        subprocess.run([wine, "winecfg", "-v", "win10"], env=environment, check=True)
    Path(PREFIX, "dosdevices/unc", *SHARE.split("\\")).mkdir(parents=True, exist_ok=True)


def main(arguments):
    """The output is relayed, so that the tests meet the same streams wherever it goes."""
    wine, environment = _tool("wine"), _environment()
    _install()
    _make_prefix(wine, environment)
    pytest = [wine, PYTHON / "python.exe", "-m", "pytest", "-p", "no:cacheprovider", *arguments]
    piped = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(pytest, cwd=ROOT, env=environment, **piped) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
