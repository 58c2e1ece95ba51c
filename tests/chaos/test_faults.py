"""A short version of `make chaos`, and proof that its audit can fail."""

import json
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from tests.chaos.audit import TRIAL_END, Damage, audit
from tests.chaos.deployment import EMBEDDED, SERVERS
from tests.chaos.faults import FAULTS
from tests.chaos.run import SMALLEST_WAVE, started
from tests.support.copilot import order

PAYMENT_EVENTS = ["refund.requested", "refund.paid"]
SHORT = {
    SERVERS: ["worker-killed-before-refund-commit"],
    EMBEDDED: ["worker-killed-after-procedure-call"],
}


@pytest.mark.long
@pytest.mark.parametrize("kind", [EMBEDDED, SERVERS])
@pytest.mark.usefixtures("reader")
def test_faults_amid_tickets_and_verdicts_do_no_damage(kind, tmp_path):
    faults, size = {fault.name: fault for fault in FAULTS}, SMALLEST_WAVE
    with started(kind, tmp_path, size * len(SHORT[kind])) as run:
        for step, name in enumerate(SHORT[kind]):
            result = run.wave(faults[name], range(step * size, (step + 1) * size))
            assert result.passed, result
        assert run.log_problems() == []


def repeated(event_type):
    payload = """replace(payload, '"id":"', '"id":"again-')"""
    return (
        f"INSERT INTO events (type, thread_id, time, payload) SELECT type, thread_id, time, {payload} "
        f"FROM events WHERE type = '{event_type}' LIMIT 1"
    )


@pytest.mark.parametrize(
    ("harm", "found"),
    [
        ("SELECT 1", Damage()),
        ("DELETE FROM tickets WHERE id = 'T-2'", Damage(lost=1)),
        (repeated("ticket.decided"), Damage(twice=1, skipped_by_pager=1, skipped_by_stream=1)),
        ("DELETE FROM decisions WHERE ticket_id = 'T-2'", Damage(stuck=1)),
        ("UPDATE approvals SET status = 'pending'", Damage(lost_verdicts=1)),
        ("DELETE FROM events WHERE payload LIKE '%approval:APR-1%'", Damage(lost_verdicts=1)),
        (repeated("refund.requested"), Damage(double_refunds=1, skipped_by_pager=1, skipped_by_stream=1)),
    ],
)
def test_the_audit_finds_each_kind_of_damage(make_copilot, harm, found):
    copilot = make_copilot(order("ORD-88", "450.00"))
    copilot.send("Please refund ORD-88.")
    copilot.settle("APR-1")
    copilot.send("Yes, go ahead.", thread="T-1")
    ids = [event.id for event in copilot.stream()]
    told = SimpleNamespace(accepted={"T-1", "T-2"}, verdicts={"APR-1": "approved"}, paged=ids, streamed=ids)

    with copilot.store.write() as connection:
        connection.execute(text(harm.replace(":", r"\:")))
        assert audit(lambda query: connection.execute(text(query)).all(), told) == found


@pytest.mark.parametrize(
    ("amounts", "found"),
    [
        ([150_00], Damage()),
        ([], Damage(unpaid=1)),
        ([150_00, 150_00], Damage(paid_twice=1)),
        ([1_50], Damage(paid_twice=1, unpaid=1)),
    ],
)
def test_the_audit_finds_a_wrong_payment(amounts, found):
    data = {"order_id": "ch_1", "amount": "150.00"}
    events = [[json.dumps({"id": kind, "type": kind, "data": data})] for kind in PAYMENT_EVENTS]
    told = SimpleNamespace(accepted=(), verdicts={}, paged=PAYMENT_EVENTS, streamed=None)
    payments = [{"charge": "ch_1", "amount": amount} for amount in amounts]
    assert audit(lambda query: events if "FROM events" in query else [], told, payments) == found


@pytest.mark.parametrize(("ends", "wrong"), [("2026-07-17", 0), ("2026-07-24", 1), (TRIAL_END, 1)])
def test_the_audit_finds_a_procedure_run_twice_or_never(ends, wrong):
    kinds, data = ["action.requested", "action.done"], {"thread_id": "T-5", "arguments": {"days": 7}}
    events = [[json.dumps({"id": kind, "type": kind, "data": data})] for kind in kinds]
    told = SimpleNamespace(accepted=(), verdicts={}, paged=kinds, streamed=None)
    accounts = {"c5@acme.example": {"trial_end": ends}}
    found = audit(lambda query: events if "FROM events" in query else [], told, None, accounts)
    assert found == Damage(wrong_actions=wrong)
