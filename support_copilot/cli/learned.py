"""Commands for proposed answers, saved answers and examples."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import BAD_INPUT, AsJson, counted, fail, open_runtime, print_table

if TYPE_CHECKING:
    from approvals.review.learning import Learned
    from infra.store import Store

app = typer.Typer()

Reviewer = Annotated[str, typer.Option(metavar="NAME", help="Who does it.", show_default=False)]
AnswerId = Annotated[str, typer.Argument(metavar="ANS-N")]
Question = Annotated[str | None, typer.Option(help="Replaces the question's wording.")]
Text = Annotated[str | None, typer.Option(help="Replaces the answer's wording.")]
Confirmed = Annotated[
    bool, typer.Option("--confirm-details", help="What looks personal in it may go to any customer.")
]
_EXAMPLES_SHOWN = 10


@app.command()
def learned(as_json: AsJson = False) -> None:
    """Show the saved answers, those that wait for an admin's check, and the examples."""
    from approvals.review.learning import all_learned

    with open_runtime() as runtime:
        rows = all_learned(runtime.store)
    if as_json:
        print(json.dumps([asdict(row) for row in rows]))
    elif rows:
        shown = rows[: sum(row.kind != "example" for row in rows) + _EXAMPLES_SHOWN]
        print_table(("Id", "Kind", "Question", "Answer or article"), map(_cells, shown), lines=True)
        if more := len(rows) - len(shown):
            print(f"And {counted(more, 'older example')}, which --json lists.")
    else:
        print("Nothing has been learned yet.")


@app.command("save-answer")
def save_answer(approval_id: Annotated[str, typer.Argument(metavar="APR-N")], reviewer: Reviewer) -> None:
    """Propose the reviewer's reply on a settled handover as an answer for other customers."""
    from approvals.review.learning import propose_answer

    with open_runtime() as runtime, refusals_explained():
        said = propose_answer(runtime.store, runtime.review_rules, approval_id, reviewer)
    print(f"{said} See `support-copilot articles learned`.")


@app.command()
def accept(
    proposal_id: Annotated[str, typer.Argument(metavar="PRP-N")],
    reviewer: Reviewer,
    question: Question = None,
    text: Text = None,
    confirmed: Confirmed = False,
) -> None:
    """Put a proposed answer to use. Refused while something in it looks personal."""
    from approvals.review.learning import Checked, accept_answer

    with _checking() as store:
        answer_id = accept_answer(store, proposal_id, reviewer, Checked(question, text, confirmed), "command")
    print(f"The answer is now in use, as {answer_id}.")


@app.command()
def edit(
    answer_id: AnswerId,
    reviewer: Reviewer,
    question: Question = None,
    text: Text = None,
    confirmed: Confirmed = False,
) -> None:
    """Reword a saved answer."""
    from approvals.review.learning import Checked, edit_answer

    if question is None and text is None:
        fail("give --question, --text or both", BAD_INPUT)
    with _checking() as store:
        edit_answer(store, answer_id, reviewer, Checked(question, text, confirmed), "command")
    print(f"{answer_id} is reworded.")


@app.command()
def undo(learned_id: Annotated[str, typer.Argument(metavar="ID")], reviewer: Reviewer) -> None:
    """Remove an example, a proposed answer or a saved answer."""
    from approvals.review import learning

    with open_runtime() as runtime, refusals_explained():
        learning.undo(runtime.store, learned_id, reviewer, "command")
    way_back = f" `support-copilot articles restore {learned_id}` brings it back."
    print(f"{learned_id} is removed.{way_back if learned_id.upper().startswith('ANS') else ''}")


@app.command()
def restore(answer_id: AnswerId, reviewer: Reviewer) -> None:
    """Put a removed answer back to use."""
    from approvals.review.learning import restore_answer

    with open_runtime() as runtime, refusals_explained():
        restore_answer(runtime.store, answer_id, reviewer, "command")
    print(f"{answer_id} is in use again.")


@contextmanager
def _checking() -> Iterator["Store"]:
    from approvals.review.answer_check import LooksPersonal

    with open_runtime() as runtime, refusals_explained():
        try:
            yield runtime.store
        except LooksPersonal as refusal:
            fail(f"{refusal}.\nUse --question and --text, or --confirm-details.", BAD_INPUT)


def _cells(row: "Learned") -> tuple[str, ...]:
    marked = f"\n\nLooks personal: {', '.join(row.personal)}" if row.personal else ""
    return row.id, row.kind, row.question, row.answer + marked
