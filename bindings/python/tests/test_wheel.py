"""What the wheel holds."""

from collections.abc import Callable
from importlib import metadata, resources
from pathlib import Path

import pytest
import shaderc_rs


def test_the_command_is_no_script(executable: Path) -> None:
    assert not executable.read_bytes().startswith(b"#!")
    assert not metadata.distribution("shaderc-rs").entry_points


def test_versions_agree(command: Callable[[str], bytes]) -> None:
    assert shaderc_rs.__version__ == metadata.version("shaderc-rs")
    assert shaderc_rs.__version__ in command("--version").decode()


@pytest.mark.parametrize("name", ["py.typed", "_native.pyi"])
def test_types_are_shipped(name: str) -> None:
    assert (resources.files(shaderc_rs) / name).is_file()


@pytest.mark.parametrize("name", ["LICENSE-APACHE", "LICENSE-MIT"])
def test_licences_are_the_projects(name: str) -> None:
    shipped = metadata.distribution("shaderc-rs").read_text(f"licenses/{name}")
    assert shipped == (Path(__file__).parents[3] / name).read_text()
