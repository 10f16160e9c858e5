"""Threads: their stacks, and the interpreter's lock."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import shaderc_rs

# Just under the limit on nesting.
NESTED = 240
KIB = 1024


def vertex_shader(body: str) -> str:
    return f"#version 450\nlayout(location = 0) in float x;\nvoid main() {{ {body} }}"


@pytest.fixture(params=[128 * KIB, 1024 * KIB, 3200 * KIB])
def on_thread(request: pytest.FixtureRequest) -> Iterator[Callable]:
    """Calls a function on a thread with a small stack. The largest has just the room to compile in place."""
    before = threading.stack_size(request.param)
    with ThreadPoolExecutor(1) as pool:
        yield lambda function: pool.submit(function).result()
    threading.stack_size(before)


def test_deep_nesting(on_thread: Callable) -> None:
    calls = vertex_shader("gl_Position.x = " + "max(x, " * NESTED + "1" + ")" * NESTED + ";")
    branches = vertex_shader("if (x > 0) " * NESTED + "gl_Position.x = x;")

    def work() -> list[bytes]:
        outputs = [shaderc_rs.translate(calls, "hlsl", stage="vert").output]
        for source in calls, branches:
            outputs.append(shaderc_rs.compile(source, stage="vert", optimize="performance").output)
            outputs.append(shaderc_rs.link([shaderc_rs.Source(source, stage="vert")]).stages[0].output)
        return outputs

    assert on_thread(work) == work()


def test_nesting_past_the_limit(on_thread: Callable) -> None:
    source = vertex_shader("gl_Position.x = " + "(" * 100_000 + "x" + ")" * 100_000 + ";")
    with pytest.raises(shaderc_rs.CompileError, match="256"):
        on_thread(lambda: shaderc_rs.compile(source, stage="vert"))


def test_a_callback_runs_on_the_callers_thread_and_can_compile(on_thread: Callable) -> None:
    local = threading.local()

    def find(name: str, *_: object) -> tuple[str, str]:
        shaderc_rs.compile(Path("mesh.vert"))
        return name, local.text

    def work() -> bytes:
        local.text = Path("lib/lights.glsl").read_text()
        return shaderc_rs.compile(Path("lit.frag"), include_callback=find).output

    assert on_thread(work) == shaderc_rs.compile(Path("lit.frag")).output


def test_other_threads_run_during_a_compile() -> None:
    """With no forced switches, another thread gets the lock only if a call gives it up. Text needs no file read."""
    source = vertex_shader("gl_Position.x += sin(x);" * 500)
    gate, has_run = threading.Lock(), threading.Event()

    def other() -> None:
        with gate:
            has_run.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with gate:
            thread = threading.Thread(target=other)
            thread.start()
        for _ in range(200):
            shaderc_rs.compile(source, stage="vert")
            if has_run.is_set():
                break
        ran_meanwhile = has_run.is_set()
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    assert ran_meanwhile
