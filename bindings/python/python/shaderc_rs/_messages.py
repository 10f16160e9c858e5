"""Errors and warnings."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Label:
    """A stretch of one line that a message points at. Columns count bytes from 1, and the end is not included."""

    primary: bool
    text: str
    file: str
    line: int
    column: int
    end_column: int


@dataclass(frozen=True)
class Message:
    """An error or a warning. As a string it is what the command prints."""

    severity: Literal["error", "warning"]
    text: str
    file: str
    line: int | None
    column: int | None
    """Where the fault starts on `line`. If it starts on an earlier line, only `labels` has its place."""
    labels: tuple[Label, ...]
    notes: tuple[str, ...]
    rendered: str = field(repr=False)

    def __str__(self) -> str:
        return self.rendered.removesuffix("\n")


def read_message(data: dict[str, Any]) -> Message:
    labels = tuple(Label(**label) for label in data["labels"])
    return Message(**{**data, "labels": labels, "notes": tuple(data["notes"])})


class CompileError(Exception):
    """A shader has errors. `messages` has them, with any warnings, and the files are as for a `Compilation`."""

    def __init__(self, messages: list[Message], included_files: list[str], missing_files: list[str]) -> None:
        # With these as `args` it can be pickled, and so leave a worker process.
        super().__init__(messages, included_files, missing_files)
        self.messages = messages
        self.included_files = included_files
        self.missing_files = missing_files

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


class ShaderWarning(UserWarning):
    """A shader compiles, but probably not as meant."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
