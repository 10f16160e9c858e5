"""Sources and options, from the forms that callers give to those that the native module takes."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TypeAlias

Content: TypeAlias = str | bytes | bytearray | memoryview | os.PathLike[str]
"""GLSL as text, the bytes of a GLSL or SPIR-V file, or the path of one."""

_Scalar: TypeAlias = str | int | float | bool | os.PathLike[str]
Option: TypeAlias = _Scalar | Sequence[str | os.PathLike[str]] | Mapping[str, _Scalar] | Mapping[int, _Scalar] | None
"""A value in the shape that it has in a manifest. `None` leaves the default."""

IncludeCallback: TypeAlias = Callable[[str, str, bool], tuple[str, str] | None]
"""Takes the name in the directive, that of the file which has it, and whether it is in quotes and not `<>`.

It gives the included file's name and text, or `None` if there is no such file.
"""

_NativeShader: TypeAlias = tuple[str, bytes, str | None]


@dataclass(frozen=True)
class Source:
    """A stage of a program, with what its content does not say."""

    content: Content
    _: KW_ONLY
    name: str | None = None
    stage: str | None = None


def native_shader(content: Content, name: str | None, stage: str | None) -> _NativeShader:
    if isinstance(content, str):
        if _is_file_name(content):
            raise ValueError(f"a string is a shader's text; for the file, pass pathlib.Path({content!r})")
        # Comments can hold any bytes, which text that was read with this handler still has.
        return name or "<source>", content.encode(errors="surrogateescape"), stage
    if isinstance(content, bytes | bytearray | memoryview):
        return name or "<source>", bytes(content), stage
    if isinstance(content, os.PathLike):
        return name or os.fspath(content), Path(content).read_bytes(), stage
    raise TypeError(f"a source is a str, bytes or a path, not {type(content).__name__}")


def _is_file_name(text: str) -> bool:
    """A shader has a brace or a directive, so the disk is not asked about one."""
    return "{" not in text and "#" not in text and os.path.isfile(text)  # noqa: PTH113 (a Path raises on long text)


def native_stages(sources: Iterable[Content | Source]) -> list[_NativeShader]:
    if isinstance(sources, str | bytes):
        raise TypeError("link takes a list of sources")
    stages = [source if isinstance(source, Source) else Source(source) for source in sources]
    if not stages:
        raise ValueError("link needs at least one source")
    shaders = []
    for index, source in enumerate(stages):
        has_name = source.name or isinstance(source.content, os.PathLike)
        shaders.append(native_shader(source.content, source.name if has_name else f"<source {index}>", source.stage))
    return shaders


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"an option cannot hold a {type(value).__name__}")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def native_options(
    options: Mapping[str, Option], reflect: bool, include_callback: IncludeCallback | None
) -> tuple[str, bool, IncludeCallback | None]:
    if include_callback is not None and options.get("include"):
        raise ValueError("include_callback finds every include, so it cannot go with include folders")
    return _ENCODER.encode({key.replace("_", "-"): value for key, value in options.items()}), reflect, include_callback
