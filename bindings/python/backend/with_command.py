"""A build backend that adds the native `shaderc-rs` command to maturin's wheel.

maturin builds either a module or a program. So cargo builds the program first, and maturin takes it as data.
"""

import argparse
import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

import maturin

Settings = Mapping[str, str | list[str]] | None

PROJECT = Path(__file__).resolve().parents[1]
COMMAND_MANIFEST = PROJECT.parents[1] / "cli" / "Cargo.toml"
# `tool.maturin.data` in pyproject.toml.
DATA = PROJECT / "command"


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    command = build_command(maturin.get_maturin_pep517_args(config_settings))
    scripts = DATA / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy2(command, scripts)
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    finally:
        shutil.rmtree(DATA)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> NoReturn:
    raise SystemExit("shaderc-rs has no source distribution. Build a wheel from a checkout: pip wheel bindings/python")


def build_command(maturin_arguments: list[str]) -> Path:
    """Builds the command with the profile and target that the module will have."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    chosen, _ = parser.parse_known_args(maturin_arguments)

    cargo = ["cargo", "build", "--locked", "--manifest-path", str(COMMAND_MANIFEST), "--profile", chosen.profile]
    if chosen.target:
        cargo += ["--target", chosen.target]
    built = subprocess.run([*cargo, "--message-format=json-render-diagnostics"], stdout=subprocess.PIPE, check=True)
    messages = map(json.loads, built.stdout.splitlines())
    [executable] = [message["executable"] for message in messages if message.get("executable")]
    return Path(executable)
