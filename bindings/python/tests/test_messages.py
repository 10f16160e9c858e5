"""Errors and warnings."""

import pickle
from pathlib import Path

import pytest
import shaderc_rs
from shaderc_rs import CompileError, ShaderWarning, Source

WARNED = "#version 450\n#extension GL_NOBODY_nothing : enable\nvoid main() {}\n"


def failure(source: shaderc_rs.Content, **keywords: object) -> CompileError:
    with pytest.raises(CompileError) as caught:
        shaderc_rs.compile(source, **keywords)
    return caught.value


def test_an_error_has_its_place() -> None:
    Path("lib/lights.glsl").write_text("vec4 light() {\n  return missing;\n}\n")
    error = failure(Path("lit.frag"))
    [message] = error.messages
    assert (message.severity, message.file, message.line, message.column) == ("error", "lib/lights.glsl", 2, 10)
    assert message.labels[0].end_column == 17
    assert "note: included from lit.frag:2" in message.notes
    assert str(error).startswith(f"lib/lights.glsl:2: error: {message.text}\n")
    assert error.included_files == ["lib/lights.glsl"]


def test_an_error_has_the_files_that_would_mend_it() -> None:
    Path("lib/lights.glsl").unlink()
    assert failure(Path("lit.frag")).missing_files == ["lib/lights.glsl"]


def test_an_error_can_leave_a_worker_process() -> None:
    error = failure("#version 450\nvoid main() { x; }", stage="vert")
    assert pickle.loads(pickle.dumps(error)).messages == error.messages


def test_an_error_about_the_whole_has_no_place() -> None:
    [message] = failure("#version 450\nvoid main() {}").messages
    assert "stage" in message.text
    assert (message.file, message.line, message.column) == ("<source>", None, None)


def test_damaged_spirv() -> None:
    module = shaderc_rs.compile(Path("lit.frag")).output
    for call in shaderc_rs.compile, shaderc_rs.reflect, lambda stage: shaderc_rs.link([stage]):
        for length in 4, 42, 44:
            with pytest.raises(CompileError, match="error: "):
                call(module[:length])


def test_a_translation_that_is_refused() -> None:
    with pytest.raises(CompileError, match=r"sum\.comp.*error"):
        shaderc_rs.translate(Path("sum.comp"), "glsl330")


def test_stages_that_do_not_match() -> None:
    fragment = "#version 450\nin vec3 uv;\nout vec4 color;\nvoid main() { color = uv.xyzz; }"
    with pytest.raises(CompileError) as caught:
        shaderc_rs.link([Path("mesh.vert"), Source(fragment, stage="frag")])
    [message] = caught.value.messages
    assert [(label.file, label.line) for label in message.labels] == [("<source 1>", 2), ("mesh.vert", 4)]


def test_every_call_issues_its_warnings_at_the_caller() -> None:
    with pytest.warns(ShaderWarning, match="GL_NOBODY_nothing") as issued:  # noqa: PT031
        result = shaderc_rs.compile(WARNED, stage="comp")
        shaderc_rs.translate(WARNED, "hlsl", stage="comp")
        shaderc_rs.reflect(WARNED, stage="comp")
        shaderc_rs.link([Source(WARNED, stage="vert")])
    assert [warning.filename for warning in issued] == [__file__] * 4
    assert result.messages == [issued[0].message.message]
    assert (result.messages[0].severity, result.messages[0].line) == ("warning", 2)


def test_warnings_beside_errors_and_under_options() -> None:
    messages = failure(WARNED + "int i = x;", stage="vert").messages
    assert [message.severity for message in messages] == ["warning", "error"]
    assert failure(WARNED, stage="vert", warnings_as_errors=True).messages[0].line == 2
    assert shaderc_rs.compile(WARNED, stage="vert", suppress_warnings=True).messages == []
