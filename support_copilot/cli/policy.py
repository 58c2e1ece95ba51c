"""Commands for whoever edits the policy."""

from datetime import UTC, datetime, timedelta
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.golden.shared import print_stale, refusals, team_cases
from support_copilot.cli.terminal import (
    BAD_INPUT,
    AsJson,
    counted,
    fail,
    open_runtime,
    print_table,
    printable,
    progress,
    say,
)

if TYPE_CHECKING:
    from golden.running.preview import Preview, Side

app = typer.Typer(help="Check a policy folder, and see what a change would do.", no_args_is_help=True)


@app.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(help="Default: the policy in use.", show_default=False)
    ] = None,
) -> None:
    """Report each mistake with its file and line, in today's policy and in any that is scheduled."""
    from infra.policy.mistakes import PolicyInvalid
    from infra.settings import PREFIX, Settings
    from infra.store import system_clock
    from worker.policy.folder import PolicyFolder, default_policy_path

    today, settings = system_clock().date(), Settings.load()
    if not (folder := folder or settings.own_policy):
        say("There is no policy folder yet, so this is the built-in policy. `init` makes one.")
    try:
        policies = PolicyFolder.load(folder or default_policy_path()).from_day(today)
    except PolicyInvalid as error:
        say(error)
        raise typer.Exit(BAD_INPUT) from None
    procedures = policies[today].procedures.values()
    for procedure in procedures:
        if (procedure.run or "").startswith("http") and not settings.procedures_secret:
            say(f"{procedure.where}: warning: `run` is not called until {PREFIX}PROCEDURES_SECRET is set")
    for day, policy in policies.items():
        for one, other in combinations(policy.clauses, 2):
            if one.rivals(other):
                say(f"{one.where}: warning: conflicts with {other.where}, so it hands tickets over")
        for clause in policy.clauses:
            for line in clause.setting_like:
                say(f"{clause.where}: warning: `{line}` looks like a setting, but customers get it as text")
        when = "today" if day == today else f"from {day}"
        more = f" and {counted(len(procedures), 'procedure')}" if procedures else ""
        print(
            f"OK: {policy.version} is in force {when}, with {counted(len(policy.clauses), 'clause')}{more}."
        )


@app.command()
def preview(
    draft: Annotated[Path, typer.Argument(metavar="DIR", help="A changed copy of the policy folder.")],
    days: Annotated[int, typer.Option(min=1, max=36500, metavar="N", help="How far back to replay.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Replay stored tickets under a draft, and show what would flip. Calls no LLM and changes nothing.

    The draft counts as it will stand after its last scheduled change.
    """
    from golden.running import preview as replay
    from golden.running.runner import stale_cases
    from worker.policy.folder import PolicyFolder

    folder = PolicyFolder.load(draft)
    with open_runtime() as runtime, refusals():
        store, now = runtime.store, runtime.store.now()
        current, drafted = (
            runtime.policy.on(now.date()),
            [*folder.from_day(now.date()).values()][-1],
        )
        stale = stale_cases(team_cases(), drafted)
        decision_ids = replay.first_decisions(store, now - timedelta(days=days))
        with progress("Replaying", len(decision_ids)) as advance:
            found = replay.preview(
                store, decision_ids, runtime.reader, runtime.library, current, drafted, advance
            )
    found.stale_cases = stale
    if as_json:
        print(found.model_dump_json())
    else:
        _print_preview(found, days)


def _print_preview(found: "Preview", days: int) -> None:
    def shown(side: "Side") -> str:
        routing = [
            side.priority,
            *([f"team {side.team}"] if side.team else []),
            *(f"#{tag}" for tag in side.tags),
        ]
        return f"{side.outcome} ({', '.join(side.reasons)}) {' '.join(routing)}"

    tickets = f"{counted(found.replayed, 'ticket')} of the last {counted(days, 'day')}"
    print(f"Replayed {tickets} under the draft ({found.draft_version}), against {found.against}.")
    if found.flips:
        rows = [
            (
                flip.ticket_id,
                shown(flip.before),
                shown(flip.after),
                "{} {:,}".format(*flip.money) if flip.money else "",
            )
            for flip in found.flips
        ]
        print_table(["Ticket", "Before", "Under the draft", "At stake"], rows)
    money = ", ".join(f"{currency} {amount:,}" for currency, amount in found.money.items())
    print(f"Decisions that flip: {len(found.flips):,}. Replies that are only reworded: {found.reworded:,}.")
    print(f"Money in the flipped decisions: {money or 'none'}.")
    change = found.held_after - found.held_before
    print(f"Tickets for reviewers: {found.held_before:,} before, {found.held_after:,} after ({change:+,}).")
    if found.taken:
        print("\nTickets that seem to ask for a new or changed procedure. Its conditions were not checked.")
        asking = [(each.procedure, each.ticket_id, each.subject[:80], each.outcome) for each in found.taken]
        print_table(
            ["Procedure", "Ticket", "Subject", "Decided then"], sorted(asking, key=lambda row: row[0])
        )
    if found.not_replayed:
        print(f"Not replayed, because their facts were not kept: {found.not_replayed:,}.")
    print_stale(found.stale_cases, found.draft_version)


@app.command()
def told(
    clause: Annotated[str, typer.Argument(help='A clause, such as "refund-v2#window", or words of a reply.')],
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Default: all stored replies."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List each customer who was told a clause, in the words that it had then."""
    from golden.capture.past_replies import tellings

    if not clause.strip():
        fail("name a clause, or words of a reply", BAD_INPUT)
    with open_runtime() as runtime, runtime.store.read() as connection:
        found = list(tellings(connection, clause, since and since.replace(tzinfo=UTC)))
    if as_json:
        for telling in found:
            print(telling.model_dump_json())
        return
    wordings = {words: number for number, words in enumerate(dict.fromkeys(t.words for t in found), 1)}
    rows = [
        (
            t.customer_email,
            t.ticket_id,
            f"{t.decided_at:%Y-%m-%d %H:%M}",
            t.how,
            t.delivery,
            wordings[t.words],
        )
        for t in sorted(found, key=lambda telling: (telling.how != "told", telling.customer_email or ""))
    ]
    if rows:
        print_table(["Customer", "Ticket", "When (UTC)", "How", "Delivery", "Wording"], rows)
    for words, number in wordings.items():
        print(printable(f"Wording {number}: {words}"))
    were_told, affected = (
        {t.customer_email or t.ticket_id for t in found if t.how == how} for how in ("told", "applied")
    )
    print(f"Customers who were told it: {len(were_told):,}.")
    if affected - were_told:
        print(f"Others to whom it was applied, but not quoted: {len(affected - were_told):,}.")
