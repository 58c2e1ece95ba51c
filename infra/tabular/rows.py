"""What a file reader yields when it cannot read something."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BadRow:
    """One record that cannot be used. The rest of its file still can."""

    file: str
    line: int
    cause: str
    raw: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class UnreadableFile(Exception):
    """No record of the file can be trusted. The message names the file, the cause and the fix."""
