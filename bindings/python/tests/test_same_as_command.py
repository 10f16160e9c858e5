"""The module gives what the command does."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest
import shaderc_rs

Command = Callable[[str], bytes]

OPTIONS = [
    ("", {}),
    ("-O -DLIGHTS=4", {"optimize": "performance", "defines": {"LIGHTS": 4}}),
    ("-Os -g --target-env=vulkan1.3", {"optimize": "size", "debug": "lines", "target_env": "vulkan1.3"}),
    ("--specialize 3=0.5 --freeze", {"specialize": {3: 0.5}, "freeze": "given"}),
    ("-fubo-binding-base 7 -fsplit-samplers=9", {"binding_bases": {"ubo": 7}, "split_samplers": 9}),
    ("--passes inline,dce --strip-debug", {"passes": ("inline", "dce"), "strip_debug": True}),
]


@pytest.mark.parametrize(("flags", "options"), OPTIONS)
def test_compile(command: Command, flags: str, options: dict) -> None:
    assert shaderc_rs.compile(Path("lit.frag"), **options).output == command(f"lit.frag {flags} -o -")


@pytest.mark.parametrize("emit", ["asm", "c", "preprocessed", "hlsl"])
def test_formats(command: Command, emit: str) -> None:
    assert shaderc_rs.compile(Path("lit.frag"), emit=emit).output == command(f"lit.frag --emit={emit} -o -")


@pytest.mark.parametrize("language", ["wgsl", "webgpu", "msl", "hlsl", "glsl330", "glsl300es"])
def test_translate(command: Command, language: str) -> None:
    expected = command(f"lit.frag --emit={language} --slot albedo=5 -o -").decode()
    assert shaderc_rs.translate(Path("lit.frag"), language, slots={"albedo": 5}).text == expected


def test_spirv_input(command: Command) -> None:
    command("lit.frag -o lit.spv")
    for module in Path("lit.spv"), Path("lit.spv").read_bytes():
        assert shaderc_rs.compile(module, optimize="size").output == command("opt lit.spv -Os -o -")
        assert shaderc_rs.translate(module, "msl").output == command("opt lit.spv --emit=msl")
        assert shaderc_rs.reflect(module) == json.loads(command("reflect lit.spv --json"))


@pytest.mark.parametrize("emit", ["spirv", "hlsl"])
def test_reflect(command: Command, emit: str) -> None:
    expected = json.loads(command(f"reflect lit.frag --json --emit={emit} -O"))
    assert shaderc_rs.reflect(Path("lit.frag"), emit=emit, optimize="performance") == expected
    result = shaderc_rs.compile(Path("lit.frag"), emit=emit, optimize="performance", reflect=True)
    assert result.reflection == expected
    assert result.output == command(f"lit.frag --emit={emit} -O -o -")


@pytest.mark.parametrize(("emit", "extension"), [("spirv", "spv"), ("webgpu", "wgsl")])
def test_link(command: Command, emit: str, extension: str) -> None:
    expected = json.loads(command(f"link lit.frag mesh.vert -O --emit={emit} -o out --reflect -"))
    vertex = shaderc_rs.Source(Path("mesh.vert").read_text(), stage="vertex")
    program = shaderc_rs.link([Path("lit.frag"), vertex], emit=emit, optimize="performance", reflect=True)
    outputs = [Path(f"out/{name}.{extension}").read_bytes() for name in ("lit.frag", "mesh.vert")]
    assert [stage.output for stage in program.stages] == outputs
    assert [stage.reflection for stage in program.stages] == [module["reflection"] for module in expected["modules"]]
    assert program.layout == expected["layout"]
