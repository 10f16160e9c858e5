"""A fast GLSL compiler and optimiser, for SPIR-V, WGSL, MSL, HLSL and GLSL.

A source is GLSL as `str`, GLSL or SPIR-V as `bytes`, or a file as a `pathlib.Path`. Any other keyword than those
below is an option, by its key in a manifest with `_` for `-`: `optimize="size"`, `defines={"LIGHTS": 4}`,
`include=["lib"]`, `target_env="vulkan1.3"`.

A shader with errors raises `CompileError`, and a wrong option `ValueError`. Warnings are issued as `ShaderWarning`.
Other threads run during a call.
"""

from collections.abc import Iterable

from . import _native
from ._inputs import Content, IncludeCallback, Option, Source, native_options, native_shader, native_stages
from ._messages import CompileError, Label, Message, ShaderWarning
from ._results import Compilation, Program, read_answer
from .reflection import PipelineLayout, Reflection

__all__ = [
    "Compilation",
    "CompileError",
    "Content",
    "IncludeCallback",
    "Label",
    "Message",
    "Option",
    "PipelineLayout",
    "Program",
    "Reflection",
    "ShaderWarning",
    "Source",
    "compile",
    "link",
    "reflect",
    "translate",
]

__version__: str = _native.VERSION


def compile(
    source: Content,
    *,
    name: str | None = None,
    stage: str | None = None,
    emit: str = "spirv",
    reflect: bool = False,
    include_callback: IncludeCallback | None = None,
    **options: Option,
) -> Compilation:
    """Compiles GLSL, or optimises SPIR-V, to any format that `--emit` names.

    `name` is for messages, and includes are relative to it; a file has its path. Without a `stage`, such as "frag",
    a pragma or the name's extension says it. `reflect` asks for the result's `reflection`.
    """
    shader = native_shader(source, name, stage)
    return read_answer(_native.compile(shader, emit, native_options(options, reflect, include_callback))).stages[0]


def translate(
    source: Content,
    language: str,
    *,
    name: str | None = None,
    stage: str | None = None,
    reflect: bool = False,
    include_callback: IncludeCallback | None = None,
    **options: Option,
) -> Compilation:
    """Translates GLSL or SPIR-V to a language such as "webgpu", "msl" or "hlsl", as the result's `text`."""
    shader = native_shader(source, name, stage)
    answer = _native.translate(shader, language, native_options(options, reflect, include_callback))
    return read_answer(answer).stages[0]


def reflect(
    source: Content,
    *,
    name: str | None = None,
    stage: str | None = None,
    emit: str = "spirv",
    include_callback: IncludeCallback | None = None,
    **options: Option,
) -> Reflection:
    """Describes the interface of GLSL or SPIR-V, or of its translation if `emit` is another language."""
    shader = native_shader(source, name, stage)
    [result] = read_answer(_native.reflect(shader, emit, native_options(options, True, include_callback))).stages
    assert result.reflection is not None
    return result.reflection


def link(
    sources: Iterable[Content | Source],
    *,
    emit: str = "spirv",
    reflect: bool = False,
    include_callback: IncludeCallback | None = None,
    **options: Option,
) -> Program:
    """Compiles the stages of one program together, in any order. The outputs work only with each other.

    `reflect` asks for each stage's `reflection`, and the program's `layout`.
    """
    return read_answer(_native.link(native_stages(sources), emit, native_options(options, reflect, include_callback)))
