"""The audit log. Each entry is written in the transaction of the change that it records."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, insert, select

from approvals.reporting.spreadsheets import UTF8_MARK, as_csv
from infra.actions.model import Action
from infra.contracts.money import from_minor
from infra.review import Consequence, RecordFacts
from infra.store import Store
from infra.store.conversation import StoredDecision
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord
from infra.store.review_tables import audit_details, audit_log

Via = Literal["inbox", "api", "command"]

# An erased entry keeps its row in the log, and has no details.
ENTRIES = select(audit_log, audit_details).outerjoin_from(
    audit_log, audit_details, audit_details.c.audit_id == audit_log.c.id
)
CSV_COLUMNS = (
    *("id", "at", "actor", "via", "action", "subject", "kind", "amount", "currency"),
    *("ticket_id", "order_id", "note", "reply", "facts_token", "facts"),
)
_BATCH = 500


def log_verdict(
    connection: Connection, record: ApprovalRecord, facts: RecordFacts, consequence: Consequence, via: Via
) -> None:
    entry = {
        "at": record.resolved_at,
        "actor": record.reviewer,
        "via": via,
        "action": "closed" if record.label == "Closed" else record.status,
        "subject": record.approval_id,
        "kind": record.kind,
        "amount": record.granted,
        "currency": record.currency if record.granted else None,
        "facts_token": facts.token,
    }
    asked = str(from_minor(record.asked, record.currency)) if record.asked and record.currency else None
    seen = {**facts.snapshot, "asked": asked, "held_because": record.notes, "changes": facts.changes}
    reply = consequence.settlement.text if consequence.still_held else consequence.reply
    _append(connection, entry, record, note=record.verdict_reason, reply=reply, facts=seen)


def log_payment(
    connection: Connection,
    row: LedgerRow,
    actor: str,
    via: Via,
    action: Literal["paid", "not_paid", "not_ours", "reference_added"] = "paid",
    at: datetime | None = None,
) -> None:
    entry = {
        "at": at or row.paid_at,
        "actor": actor,
        "via": via,
        "action": action,
        "subject": row.refund_id,
        "kind": "refund",
        "amount": row.amount,
        "currency": row.currency,
    }
    _append(
        connection, entry, row, note=row.elsewhere_in_words or row.payment_problem or row.payment_reference
    )


def log_action(
    connection: Connection,
    action: str,
    decision: StoredDecision,
    actor: str,
    via: Via,
    now: datetime,
    *,
    subject: str | None = None,
    reply: str | None = None,
) -> None:
    """What a reviewer did with the reply `subject`, or else in the decision's thread."""
    entry = {"at": now, "actor": actor, "via": via, "action": action}
    about = {"subject": subject or "thread", "kind": "reply" if subject else "thread"}
    _append(connection, entry | about, decision, reply=reply)


def log_procedure(
    connection: Connection, did: str, action: Action, actor: str, via: Via, now: datetime
) -> None:
    entry = {"at": now, "actor": actor, "via": via, "action": did, "subject": action.action_id}
    _append(connection, entry | {"kind": action.kind}, action, note=action.note)


def log_answer(
    connection: Connection,
    action: str,
    answer_id: str,
    actor: str,
    via: Via,
    now: datetime,
    confirmed: int = 0,
) -> None:
    """Without the answer's words, which erasure could not reach here."""
    note = f"Details that look personal, confirmed: {confirmed}" if confirmed else None
    log_plain(connection, action, "answer", answer_id, actor, via, now, note=note)


def log_plain(
    connection: Connection,
    action: str,
    kind: str,
    subject: str,
    actor: str,
    via: Via,
    now: datetime,
    **details: str | None,
) -> None:
    """Without a `thread_id` in `details`, nothing in the entry may be a customer's."""
    entry = {"at": now, "actor": actor, "via": via, "action": action, "subject": subject, "kind": kind}
    _insert(connection, entry, {"thread_id": "", "ticket_id": "", **details})


def log_account(
    connection: Connection, did: str, whose: str, actor: str, via: Via, now: datetime, note: str | None = None
) -> None:
    entry = {"at": now, "actor": actor, "via": via, "action": did, "subject": whose, "kind": "account"}
    _insert(connection, entry, {"thread_id": "", "ticket_id": "", "note": note})


def log_entry(connection: Connection, entry: dict[str, Any], details: dict[str, Any]) -> None:
    _insert(connection, entry, {"thread_id": "", "ticket_id": ""} | details)


def log_setup(
    connection: Connection, did: str, task: str, actor: str, now: datetime, note: str | None = None
) -> None:
    entry = {"at": now, "actor": actor, "via": "inbox", "action": did, "subject": task, "kind": "setup"}
    _insert(connection, entry, {"thread_id": "", "ticket_id": "", "note": note})


def export_csv(store: Store) -> Iterator[bytes]:
    """Oldest first, in batches."""
    rows = _batch(store, after=0)
    yield UTF8_MARK + as_csv([CSV_COLUMNS])
    while rows:
        yield as_csv(_cells(row) for row in rows)
        rows = _batch(store, after=rows[-1].id)


def _append(
    connection: Connection,
    entry: dict[str, Any],
    about: ApprovalRecord | LedgerRow | StoredDecision | Action,
    **details: object,
) -> None:
    _insert(connection, entry, about.model_dump(include={"thread_id", "ticket_id", "order_id"}) | details)


def _insert(connection: Connection, entry: dict[str, Any], details: dict[str, Any]) -> None:
    audit_id = connection.execute(insert(audit_log).returning(audit_log.c.id), entry).scalar_one()
    connection.execute(insert(audit_details), {"audit_id": audit_id, **details})


def _batch(store: Store, after: int) -> list[Row[Any]]:
    with store.read() as connection:
        return list(
            connection.execute(ENTRIES.where(audit_log.c.id > after).order_by(audit_log.c.id).limit(_BATCH))
        )


def _cells(row: Row[Any]) -> list[object]:
    values = row._asdict() | {
        "amount": row.amount and from_minor(row.amount, row.currency),
        "facts": row.facts and json.dumps(row.facts, ensure_ascii=False),
    }
    return [values[name] for name in CSV_COLUMNS]
