"""The log of messages and the actions, filled from tickets, decisions, refunds, records and thread memory."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_BATCH = 1000
_OFFERED = ("quoted", "approved")
_STATES = {"quoted": "waiting", "approved": "waiting", "awaiting_approval": "waiting"}
_STATES |= {"requested": "done", "paid": "done"}
_JSON = ("arguments", "needs", "consents", "result", "parts", "context", "refund", "settlement", "reasons")


def _table(name: str, *columns: str) -> sa.TableClause:
    def kind(column: str) -> Any:
        is_time = column.endswith("_at")
        return sa.JSON() if column in _JSON else sa.DateTime(timezone=True) if is_time else None

    return sa.table(name, *(sa.column(column, kind(column)) for column in columns))


threads = _table("threads", "id", "context")
messages = _table("messages", "id", "thread_id", "author", "text", "parts", "decision_id")
decisions = _table("decisions", "id", "refund")
deliveries = _table("deliveries", "decision_id", "offer_changed")
_OWNER = ("thread_id", "ticket_id", "customer_email", "created_at")
refunds = _table(
    "refunds",
    "id",
    *_OWNER,
    "order_id",
    "currency",
    "amount",
    "state",
    "confirmed",
    "approval_id",
    "expires_at",
)
approvals = _table(
    "approvals", "id", *_OWNER, "kind", "status", "reasons", "notes", "order_id", "settlement", "announced"
)
actions = _table(
    "actions",
    *("id", *_OWNER, "kind", "arguments", "digest", "needs", "consents", "blocks", "state", "result"),
    *("refund_id", "record_id", "note", "expires_at"),
)


def upgrade() -> None:
    connection = op.get_bind()
    _create_tables()
    _fill_log(connection)
    op.create_index(op.f("ix_messages_thread_id_turn"), "messages", ["thread_id", "turn"])
    op.create_index(op.f("ix_messages_written_at"), "messages", ["written_at"])
    _add_refunds(connection)
    _add_records(connection)
    _move_memory(connection)
    _give_verdicts_parts(connection)
    op.add_column("approvals", sa.Column("draft_parts", sa.JSON(), nullable=False, server_default="[]"))
    for column in ("offer_changed", "turn"):
        op.execute(f"ALTER TABLE deliveries DROP COLUMN {column}")


def _create_tables() -> None:
    serial, time = sa.BigInteger().with_variant(sa.Integer(), "sqlite"), sa.DateTime(timezone=True)
    op.create_table(
        "messages",
        sa.Column("id", serial, nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("thread_id", "author", "subject", "text")),
        *(sa.Column(name, sa.Text()) for name in ("name", "channel", "outside_id", "ticket_id")),
        sa.Column("parts", sa.JSON(), nullable=False),
        sa.Column("written_at", time, nullable=False),
        sa.Column("delivered_at", time),
        sa.Column("decision_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_messages")),
        sa.UniqueConstraint("decision_id", name=op.f("uq_messages_decision_id")),
        sqlite_autoincrement=True,
    )
    required = ("kind", "digest", "blocks", "state", "thread_id", "ticket_id")
    op.create_table(
        "actions",
        sa.Column("id", serial, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in required),
        *(
            sa.Column(name, sa.JSON(), nullable=False)
            for name in ("arguments", "needs", "consents", "result")
        ),
        *(sa.Column(name, sa.Text()) for name in ("customer_email", "note")),
        *(sa.Column(name, sa.BigInteger()) for name in ("refund_id", "record_id")),
        sa.Column("created_at", time, nullable=False),
        *(sa.Column(name, time) for name in ("expires_at", "started_at", "finished_at")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_actions")),
        sa.UniqueConstraint("refund_id", name=op.f("uq_actions_refund_id")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_actions_thread_id"), "actions", ["thread_id"])
    waiting = ["state", "blocks", "customer_email"]
    op.create_index(op.f("ix_actions_state_blocks_customer_email"), "actions", waiting)


def _fill_log(connection: sa.Connection) -> None:
    """One statement. Only a reply that offers a refund gets parts, later."""
    on_sqlite = connection.dialect.name == "sqlite"
    channel = "json_extract(t.arrival, '$.channel')" if on_sqlite else "t.arrival ->> 'channel'"
    mail_id = (
        "json_extract(t.arrival, '$.route.message_id')" if on_sqlite else "t.arrival #>> '{route,message_id}'"
    )
    allowed = "t.received_at < t.stored_at"
    was_sent = "s.state = 'sent' AND NOT s.private"
    op.execute(f"""
        INSERT INTO messages (thread_id, turn, author, name, subject, text, parts, channel, outside_id,
                              written_at, delivered_at, ticket_id, decision_id)
        SELECT o.thread_id, o.turn,
               CASE WHEN d.id IS NULL THEN 'customer' WHEN d.reply_origin = 'reviewer' THEN 'staff'
                    ELSE 'copilot' END,
               CASE WHEN d.reply_origin = 'reviewer' THEN d.author END,
               CASE WHEN d.id IS NULL THEN t.subject ELSE '' END,
               COALESCE(d.reply, t.body), '[]', {channel},
               CASE WHEN d.id IS NULL THEN {mail_id} WHEN {was_sent} THEN s.reference END,
               COALESCE(d.decided_at, CASE WHEN {allowed} THEN t.received_at ELSE t.stored_at END),
               CASE WHEN d.id IS NULL THEN t.stored_at WHEN {channel} IS NULL THEN d.decided_at
                    WHEN {was_sent} THEN s.changed_at END,
               t.id, d.id
        FROM (
            SELECT thread_id, seq, decision_id,
                   ROW_NUMBER() OVER (PARTITION BY thread_id ORDER BY moment, sent, seq, decision_id) AS turn
            FROM (
                SELECT thread_id, seq, 0 AS decision_id, stored_at AS moment, 0 AS sent FROM tickets
                UNION ALL
                SELECT d.thread_id, t.seq, d.id, CASE WHEN {was_sent} THEN s.changed_at ELSE d.decided_at END,
                       COALESCE(s.turn, 0)
                FROM decisions d JOIN tickets t ON t.id = d.ticket_id
                LEFT JOIN deliveries s ON s.decision_id = d.id
                WHERE d.reply <> ''
            ) said
        ) o
        JOIN tickets t ON t.seq = o.seq
        LEFT JOIN decisions d ON d.id = o.decision_id
        LEFT JOIN deliveries s ON s.decision_id = d.id
        ORDER BY o.seq, o.decision_id
    """)


def _batches(connection: sa.Connection, table: sa.TableClause, *where: Any) -> Iterator[Sequence[Any]]:
    query = first = sa.select(table).where(*where).order_by(table.c.id).limit(_BATCH)
    while rows := connection.execute(query).all():
        yield rows
        query = first.where(table.c.id > rows[-1].id)


def _digest(kind: str, arguments: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps([kind, arguments], sort_keys=True).encode()).hexdigest()[:32]


def _refund_arguments(row: Any, amount: int) -> dict[str, Any]:
    return {"order_id": row.order_id, "currency": row.currency, "amount": amount}


def _action(row: Any, kind: str, arguments: dict[str, Any], agreed: list[str], **more: Any) -> dict[str, Any]:
    moment = f"{row.created_at.isoformat()}{'' if row.created_at.tzinfo else 'Z'}"
    return {
        **{name: getattr(row, name) for name in _OWNER},
        "kind": kind,
        "arguments": arguments,
        "digest": _digest(kind, arguments),
        "result": {},
        "consents": {party: {"via": "earlier", "at": moment} for party in agreed},
        **more,
    }


def _add_refunds(connection: sa.Connection) -> None:
    def action(row: Any) -> dict[str, Any]:
        granted = row.approval_id is not None and row.state not in ("awaiting_approval", "rejected")
        reviewed = row.approval_id is not None or row.state == "awaiting_approval"
        return _action(
            row,
            "refund",
            _refund_arguments(row, row.amount),
            ["customer"] * bool(row.confirmed) + ["reviewer"] * granted,
            needs=["customer", *["reviewer"] * reviewed],
            state=_STATES.get(row.state, "closed"),
            blocks="nothing",
            refund_id=row.id,
            expires_at=row.expires_at,
        )

    # The ledger outlives a thread, and an action does not.
    for rows in _batches(connection, refunds, sa.exists().where(threads.c.id == refunds.c.thread_id)):
        connection.execute(actions.insert(), list(map(action, rows)))


def _add_records(connection: sa.Connection) -> None:
    def of_record(row: Any) -> Iterator[dict[str, Any]]:
        state = {"pending": "waiting", "approved": "done"}.get(row.status, "closed")
        agreed, shared = (
            ["reviewer"] * (state == "done"),
            {"needs": ["reviewer"], "state": state, "record_id": row.id},
        )
        if row.reasons != ["subscription_change"]:
            blocks = "money" if row.kind == "security" else "thread"
            yield _action(row, "handover", {"record": row.kind}, agreed, **shared, blocks=blocks, note=None)
        if "subscription_change" in row.reasons:
            notes = json.loads(row.notes) if isinstance(row.notes, str) else row.notes
            note = next((note for note in notes if note.startswith("Please end or change")), None)
            arguments = {"order_id": row.order_id or (note or "").rpartition(" on ")[2].removesuffix(".")}
            yield _action(
                row, "subscription_change", arguments, agreed, **shared, blocks="nothing", note=note
            )

    for rows in _batches(connection, approvals):
        connection.execute(actions.insert(), [action for row in rows for action in of_record(row)])


def _move_memory(connection: sa.Connection) -> None:
    """Offers move from the thread's memory into the log. A request of format version 1 is brought up to date.

    An empty `last_offers` is left where it is, and goes with the thread's next message.
    """
    stored = sa.cast(threads.c.context, sa.Text)
    keys = ("offers", "text", "amounts", "partial", "whole")
    save = threads.update().where(threads.c.id == sa.bindparam("thread"))
    for rows in _batches(connection, threads, sa.or_(*(stored.contains(f'"{key}":') for key in keys))):
        _mark_offers(connection, {row.id: row.context for row in rows if row.context.get("offers")})
        connection.execute(save, [{"thread": row.id, "context": _context(row.context)} for row in rows])


def _context(old: dict[str, Any]) -> dict[str, Any]:
    context = {name: value for name, value in old.items() if name not in ("offers", "last_offers")}
    request = context.get("request") or {}
    if request.keys() & {"text", "amounts", "partial", "whole"}:
        roles = [
            {**a, "role": "asked" if a.get("asked") else "background"} for a in request.get("amounts", ())
        ]
        which = {name: request[name] for name in ("order_ids", "unknown_orders") if name in request}
        context["request"] = {**which, "figures": roles, "scope": "unclear", "sure": False}
        context["request_words"] = request.get("text")
    return context


def _offerable(connection: sa.Connection, row_ids: list[int]) -> dict[int, Any]:
    found = sa.select(refunds, actions.c.id.label("action_id")).join(
        actions, actions.c.refund_id == refunds.c.id
    )
    return {row.id: row for row in connection.execute(found.where(refunds.c.id.in_(row_ids)))}


def _offer(row: Any, amount: int, text: str, call: str = "") -> dict[str, Any]:
    digest = _digest("refund", _refund_arguments(row, amount))
    return {"kind": "offer", "text": text, "call": call, "action_id": row.action_id, "digest": digest}


def _states(text: str, amount: int, currency: str) -> bool:
    """Whether the text has the currency, and the sum with all its decimals, as our templates write it."""
    figures = (re.sub(r"\D", "", each) for each in re.findall(r"\d+(?:[.,'’\u00a0\u202f]\d+)*", text))
    return currency in text and any(figure.lstrip("0") == str(amount) for figure in figures)


def _mark_offers(connection: sa.Connection, contexts: dict[str, dict[str, Any]]) -> None:
    """The whole of a reply stands as its offer, so any edit of an old draft sends its yes to a person."""
    rows = _offerable(connection, [int(number) for each in contexts.values() for number in each["offers"]])
    ours = connection.execute(
        sa.select(messages, decisions.c.refund, deliveries.c.offer_changed)
        .join(decisions, decisions.c.id == messages.c.decision_id)
        .outerjoin(deliveries, deliveries.c.decision_id == decisions.c.id)
        .where(messages.c.thread_id.in_(contexts))
        .order_by(messages.c.decision_id)
    ).all()
    last = {message.thread_id: message.id for message in ours}

    def holds(message: Any, row: Any, amount: int) -> bool:
        stated, about = _states(message.text, amount, row.currency), message.refund or {}
        last_offers = contexts[message.thread_id].get("last_offers")
        if message.offer_changed:
            return False
        if message.id == last[message.thread_id] and last_offers is not None:
            return row.id in last_offers and (stated or message.author != "staff")
        return stated and about.get("order_id") == row.order_id and about.get("state") in _OFFERED

    changes = []
    for message in ours:
        offered = [(rows.get(int(n)), amount) for n, amount in contexts[message.thread_id]["offers"].items()]
        if parts := [_offer(row, n, message.text) for row, n in offered if row and holds(message, row, n)]:
            changes.append({"message": message.id, "parts": parts})
    if changes:
        connection.execute(messages.update().where(messages.c.id == sa.bindparam("message")), changes)


def _give_verdicts_parts(connection: sa.Connection) -> None:
    """For those that the customer has yet to hear of."""
    untold = (approvals.c.status != "pending", sa.not_(sa.cast(approvals.c.announced, sa.Boolean)))
    for record in (row for rows in _batches(connection, approvals, *untold) for row in rows):
        settlement = dict(record.settlement)
        text, (row_id, amount) = settlement["text"], settlement.pop("offer", None) or (0, 0)
        row = _offerable(connection, [row_id]).get(row_id)
        if settlement["origin"] == "policy":
            says, _, call = text.rpartition("\n\n")
            part = _offer(row, amount, says, call) if row else {"kind": "words", "text": text}
        elif row and _states(text, amount, row.currency):
            part = _offer(row, amount, text)
        else:
            part = {"kind": "own_words", "text": text, "asks": "?" in text or "？" in text}
        settlement["parts"] = [part] if text else []
        connection.execute(
            approvals.update().where(approvals.c.id == record.id).values(settlement=settlement)
        )
