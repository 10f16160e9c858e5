"""What a call gives back."""

import json
import warnings
from dataclasses import dataclass, field

from ._messages import CompileError, Message, ShaderWarning, read_message
from .reflection import PipelineLayout, Reflection

# From `read_answer`, through the public function, to its caller.
_CALLER = 3


@dataclass(frozen=True)
class Compilation:
    """A shader that compiled."""

    output: bytes = field(repr=False)
    """The bytes that the command would write."""
    messages: list[Message]
    """The warnings."""
    included_files: list[str]
    missing_files: list[str]
    """Each path at which an include was looked for in vain. A file that appears at one changes the result."""
    reflection: Reflection | None = field(repr=False)
    """The output's interface, under `reflect=True`."""

    @property
    def text(self) -> str:
        """The output, in any format but binary SPIR-V."""
        if self.output[:4] in (b"\x03\x02\x23\x07", b"\x07\x23\x02\x03"):
            raise ValueError("the output is binary SPIR-V; for its text, pass emit='asm'")
        return self.output.decode()


@dataclass(frozen=True)
class Program:
    """Stages that linked."""

    stages: list[Compilation]
    """One for each source, in the order in which they were given."""
    layout: PipelineLayout | None
    """The layout that serves all stages, under `reflect=True`."""


def read_answer(answer: tuple[list[bytes | None], str]) -> Program:
    """Raises the errors in the native module's answer, or else issues its warnings."""
    outputs, text = answer
    facts, layout = json.loads(text)
    stages = [
        Compilation(
            output or b"",
            [read_message(message) for message in stage["messages"]],
            stage["included_files"],
            stage["missing_files"],
            stage["reflection"],
        )
        for output, stage in zip(outputs, facts, strict=True)
    ]
    messages = [message for stage in stages for message in stage.messages]
    if None in outputs:
        included = dict.fromkeys(file for stage in stages for file in stage.included_files)
        missing = dict.fromkeys(file for stage in stages for file in stage.missing_files)
        raise CompileError(messages, list(included), list(missing))
    for message in messages:
        warnings.warn(ShaderWarning(message), stacklevel=_CALLER)
    return Program(stages, layout)
