"""The declared types of a reflection, against real ones."""

import types
import typing
from pathlib import Path

import shaderc_rs
from shaderc_rs import reflection


def check(value: object, declared: object, seen: set[tuple[object, str]]) -> None:
    """Asserts that `value` has the type `declared`, and notes each key that it has."""
    origin, arguments = typing.get_origin(declared), typing.get_args(declared)
    if origin in (types.UnionType, typing.Union):
        if value is not None:
            check(value, arguments[0], seen)
    elif origin is list:
        assert isinstance(value, list)
        for item in value:
            check(item, arguments[0], seen)
    elif typing.is_typeddict(declared):
        fields = typing.get_type_hints(declared)
        assert declared.__required_keys__ <= value.keys() <= fields.keys()
        for key, item in value.items():
            seen.add((declared, key))
            check(item, fields[key], seen)
    else:
        assert type(value) is declared


def test_each_key_is_declared_and_each_declared_key_occurs() -> None:
    seen = set()
    for file in "mesh.vert", "lit.frag", "sum.comp":
        for emit in "spirv", "webgpu", "msl", "hlsl", "glsl430":
            check(shaderc_rs.reflect(Path(file), emit=emit), reflection.Reflection, seen)
    check(shaderc_rs.reflect(Path("opengl.frag"), dialect="opengl"), reflection.Reflection, seen)
    program = shaderc_rs.link([Path("mesh.vert"), Path("lit.frag")], reflect=True)
    check(program.layout, reflection.PipelineLayout, seen)

    public = [it for name, it in vars(reflection).items() if typing.is_typeddict(it) and not name.startswith("_")]
    keys = {(declared, key) for declared in public for key in typing.get_type_hints(declared)}
    # One class declares this key for all, and most have it only where a name is reserved.
    assert {key for _, key in keys - seen} <= {"text_name"}
