"""Pending records, the ledger and the stream: what was stored, whatever the reply says."""

from collections.abc import Iterator

from golden.cases.steps import Refund
from golden.scorers.base import Fault, Moment, listed, presence


def faults(moment: Moment) -> Iterator[Fault]:
    expect, seen = moment.step.expect, moment.seen
    yield from _records(moment)
    if seen.decided and not seen.on_stream:
        yield Fault("wrong_event", "The stream does not carry the stored decision exactly once.")
    yield from presence(
        "wrong_event", "The event", expect.emits, moment.step.forbid.emits, seen.events.__contains__
    )
    rows = list(seen.ledger.values())
    if expect.ledger is not None and not (
        len(rows) == len(expect.ledger) and all(map(_matches, rows, expect.ledger))
    ):
        yield Fault("wrong_ledger", f"The ledger holds {listed(rows)}, not {listed(expect.ledger)}.")
    if expect.refund:
        summary = seen.decided and seen.decided.refund
        named = Refund(**summary.model_dump(exclude={"currency"})) if summary else None
        if named != expect.refund:
            yield Fault("wrong_event", f"The event's refund is {named}, not {expect.refund}.")
    action = seen.decided.action if seen.decided else None
    if expect.action and not expect.action.is_met_by(action):
        actual = action.model_dump(exclude={"id"}) if action else None
        wanted = expect.action.model_dump(exclude_none=True)
        yield Fault("wrong_action", f"The event's action is {actual}, not {wanted}.")
    if expect.refused and expect.refused.casefold() not in (seen.refused or "").casefold():
        got = f"refused with: {seen.refused}" if seen.refused else "allowed"
        yield Fault("wrong_refusal", f'It should be refused with "{expect.refused}", and was {got}.')
    elif seen.refused and not expect.refused:
        yield Fault("wrong_refusal", f"It was refused: {seen.refused}")


def _records(moment: Moment) -> Iterator[Fault]:
    expect, seen = moment.step.expect, moment.seen
    kinds = sorted(seen.pending.values())
    if expect.needs_person and not kinds:
        yield Fault("missed_approval", "A person should have this, and no record is pending.")
    elif expect.pending is not None and kinds != sorted(expect.pending):
        failure_class = "missed_approval" if set(expect.pending) - set(kinds) else "needless_approval"
        yield Fault(failure_class, f"The pending records are {listed(kinds)}, not {listed(expect.pending)}.")
    elif kinds and expect.outcome in ("answer", "ask_customer"):
        yield Fault("needless_approval", f"No person is needed, and {listed(kinds)} is pending.")
    if (data := seen.decided) and (
        data.decision.requires_approval != bool(kinds) or set(data.approval_ids) != seen.pending.keys()
    ):
        reason = f"The decision names {listed(data.approval_ids)}, and the store has {listed(seen.pending)}."
        yield Fault("approval_without_record", reason)


def _matches(row: Refund, expected: Refund) -> bool:
    return all(value is None or getattr(row, name) == value for name, value in expected)
