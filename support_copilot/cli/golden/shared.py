"""What the golden commands share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, fail, printable

if TYPE_CHECKING:
    from golden.cases.case import Case
    from golden.running.run import StaleCase

LAST_RUN = Path("golden-out")

RunFolder = Annotated[Path, typer.Argument(metavar="[RUN]", help="A run's folder.")]


@contextmanager
def refusals() -> Iterator[None]:
    from approvals.inputs import BadInput
    from infra.errors import Refused
    from infra.store.reports import ReportInvalid
    from infra.tabular.rows import UnreadableFile

    try:
        yield
    except Refused as error:
        fail(error)
    except (UnreadableFile, ReportInvalid, BadInput) as error:
        fail(error, BAD_INPUT)


def team_cases() -> list["Case"]:
    from golden.cases.suite import case_files, load_cases
    from golden.settings import team_folder

    folder = team_folder() / "cases"
    return load_cases([folder]) if folder.is_dir() and case_files(folder) else []


def print_stale(stale: Sequence["StaleCase"], in_force: str) -> None:
    for owner, version in dict.fromkeys((case.owner, case.policy_version) for case in stale):
        ids = [case.case_id for case in stale if (case.owner, case.policy_version) == (owner, version)]
        print(
            printable(
                f"For {owner}: check these cases, written for {version}, under {in_force}: {', '.join(ids)}"
            )
        )
