"""The forms of sources, options and includes."""

from pathlib import Path
from types import MappingProxyType

import pytest
import shaderc_rs

EMPTY = "#version 450\nvoid main() {}\n"
INCLUDING = "#version 450\n#include <lights.glsl>\nvoid main() { gl_Position = light(); }\n"


def test_every_form_of_source_gives_the_same() -> None:
    expected = shaderc_rs.compile(Path("lit.frag")).output
    data = Path("lit.frag").read_bytes()
    as_saved = b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"// \xff\xfe\r\n"
    for source in data.decode(), bytearray(data), memoryview(data), as_saved, as_saved.decode(errors="surrogateescape"):
        assert shaderc_rs.compile(source, stage="frag").output == expected
    assert shaderc_rs.compile(data, name="lit.frag.glsl").output == expected
    assert shaderc_rs.compile(Path("lit.frag").resolve()).output == expected


def test_wrong_sources() -> None:
    with pytest.raises(ValueError, match=r"pathlib\.Path\('lit\.frag'\)"):
        shaderc_rs.compile("lit.frag")
    with pytest.raises(FileNotFoundError, match=r"absent\.frag"):
        shaderc_rs.compile(Path("absent.frag"))
    with pytest.raises(TypeError, match="not int"):
        shaderc_rs.compile(4)
    with pytest.raises(TypeError, match="list of sources"):
        shaderc_rs.link(EMPTY)
    with pytest.raises(ValueError, match="at least one"):
        shaderc_rs.link([])


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"optimise": "size"}, "no option `optimise`"),
        ({"optimize": True}, "expected none, size or performance"),
        ({"invert_y": "perhaps"}, "expected true or false"),
        ({"defines": {"A": "1\n#error"}}, "one line"),
        ({"emit": "dxil"}, "no format `dxil`"),
        ({"stage": "pixel"}, "`pixel` is not a stage"),
        ({"include": ["lib"], "include_callback": print}, "cannot go with"),
    ],
)
def test_wrong_options(keywords: dict, complaint: str) -> None:
    with pytest.raises(ValueError, match=complaint):
        shaderc_rs.compile(EMPTY, name="a.vert", **keywords)


def test_only_text_is_text() -> None:
    with pytest.raises(ValueError, match="no language `spirv`"):
        shaderc_rs.translate(EMPTY, "spirv", stage="vert")
    with pytest.raises(ValueError, match="binary"):
        _ = shaderc_rs.compile(EMPTY, stage="vert").text


def test_macros_take_pythons_values() -> None:
    defines = MappingProxyType({"ON": True, "OFF": False, "REAL": 1.0, "NOTHING": "", "WORDS": "a = b"})
    result = shaderc_rs.compile("#version 450\nON OFF REAL NOTHING WORDS", emit="preprocessed", defines=defines)
    assert result.text.split()[2:] == ["1", "OFF", "1.0", "a", "=", "b"]


def test_include_folders() -> None:
    result = shaderc_rs.compile(INCLUDING, stage="vert", include=["absent", Path("lib")])
    assert list(map(Path, result.included_files)) == [Path("lib/lights.glsl")]
    assert list(map(Path, result.missing_files)) == [Path("absent/lights.glsl")]
    assert shaderc_rs.compile(INCLUDING, stage="vert", include=Path("lib")).output == result.output


def test_include_callback() -> None:
    files = {"lights.glsl": '#include "inner.glsl"', "inner.glsl": Path("lib/lights.glsl").read_text()}
    requests = []

    def find(name: str, includer: str, is_relative: bool) -> tuple[str, str]:
        requests.append((name, includer, is_relative))
        return f"pack:{name}", files[name]

    result = shaderc_rs.compile(INCLUDING, name="a.vert", include_callback=find)
    assert requests == [("lights.glsl", "a.vert", False), ("inner.glsl", "pack:lights.glsl", True)]
    assert result.included_files == ["pack:lights.glsl", "pack:inner.glsl"]
    assert result.output == shaderc_rs.compile(INCLUDING, name="a.vert", include="lib").output


def test_a_callback_that_finds_nothing_is_not_helped_by_the_disk() -> None:
    with pytest.raises(shaderc_rs.CompileError, match=r"lit\.frag:2: error: .*callback has no such file"):
        shaderc_rs.compile(Path("lit.frag"), include_callback=lambda *_: None)


def test_a_callbacks_exception_comes_through() -> None:
    calls = []

    def interrupted(name: str, *_: object) -> None:
        calls.append(name)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        shaderc_rs.link([Path("mesh.vert"), Path("lit.frag")], include_callback=interrupted)
    assert calls == ["lib/lights.glsl"]
    with pytest.raises(TypeError):
        shaderc_rs.compile(Path("lit.frag"), include_callback=lambda *_: 4)
