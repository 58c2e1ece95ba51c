"""What every command shares: results on standard output, everything else on standard error."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from infra.wording import counted as counted

if TYPE_CHECKING:
    from support_copilot.loading import Loaded
    from support_copilot.runtime import Runtime

REFUSED, BAD_INPUT = 1, 2

DayFirst = Annotated[
    bool | None,
    typer.Option(
        "--day-first/--month-first", help="How to read 01/02/2026 when the file does not settle it."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a program to read.")]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    """Customers' text must not drive the terminal."""
    return _CONTROL.sub("\ufffd", str(text).replace("\r\n", "\n"))


def say(message: object) -> None:
    print(printable(message), file=sys.stderr)


def fail(message: object, status: int = REFUSED) -> NoReturn:
    say(f"error: {message}")
    raise typer.Exit(status)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], *, lines: bool = False) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.HORIZONTALS if lines else box.SIMPLE_HEAD, show_lines=lines, pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable("" if cell is None else cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 160).print(table)


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Yields a function that advances the bar. Off a terminal, nothing is drawn."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)


def start_loading() -> "Loaded":
    from support_copilot.loading import Loaded

    return Loaded(say, progress)


def open_runtime() -> "Runtime":
    from infra.settings import Settings
    from support_copilot.runtime import Runtime

    return Runtime(Settings.load())


def explain_failure(error: Exception) -> tuple[str, int] | None:
    """The message and exit status for a failure that is not a bug."""
    from sqlalchemy.exc import OperationalError

    from infra.errors import CopilotError, Invalid
    from infra.tabular.rows import UnreadableFile

    if isinstance(error, Invalid | UnreadableFile):
        return str(error), BAD_INPUT
    if isinstance(error, OperationalError):
        return f"the database failed: {str(error.orig).splitlines()[0]}", REFUSED
    return (str(error), REFUSED) if isinstance(error, CopilotError | OSError) else None
