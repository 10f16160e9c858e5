from collections.abc import Callable, Sequence
from typing import Final, TypeAlias

__all__ = ["VERSION", "compile", "link", "reflect", "translate"]

_Shader: TypeAlias = tuple[str, bytes, str | None]
_Options: TypeAlias = tuple[str, bool, Callable[[str, str, bool], tuple[str, str] | None] | None]
_Answer: TypeAlias = tuple[list[bytes | None], str]

VERSION: Final[str]

def compile(shader: _Shader, emit: str, options: _Options) -> _Answer: ...
def translate(shader: _Shader, language: str, options: _Options) -> _Answer: ...
def reflect(shader: _Shader, emit: str, options: _Options) -> _Answer: ...
def link(shaders: Sequence[_Shader], emit: str, options: _Options) -> _Answer: ...
