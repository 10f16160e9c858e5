"""The tests run against an installed wheel, each in a folder of its own with a few shaders."""

import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _among_shaders(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "shaders", tmp_path / "my shaders é"))


@pytest.fixture
def executable() -> Path:
    found = shutil.which("shaderc-rs", path=sysconfig.get_path("scripts"))
    assert found, "the wheel has not installed the command"
    return Path(found)


@pytest.fixture
def command(executable: Path) -> Callable[[str], bytes]:
    """Runs the wheel's command, and gives its standard output."""
    return lambda line: subprocess.run([executable, *line.split()], stdout=subprocess.PIPE, check=True).stdout
