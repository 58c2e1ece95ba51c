"""Opens and changes the records that wait for a person."""

from sqlalchemy import Connection, bindparam, insert, update

from infra.actions.model import Action
from infra.actions.store import load_action, propose, save_action
from infra.queues import outbox
from infra.queues.names import OPEN_APPROVAL
from infra.store.records import ApprovalRecord, emit_approval_event
from infra.store.tables import approvals

_ADD = insert(approvals).returning(approvals.c.id)
_UPDATE = update(approvals).where(approvals.c.id == bindparam("record_id"))


def put_on_record(connection: Connection, action: Action, record: ApprovalRecord) -> None:
    if stored := load_action(connection, action.id) if action.id else None:
        save_action(connection, stored.but(record_id=record.id))
    else:
        propose(connection, action.but(record_id=record.id))


def update_record(connection: Connection, before: ApprovalRecord, record: ApprovalRecord) -> None:
    if values := {name: value for name, value in record if value != getattr(before, name)}:
        connection.execute(_UPDATE, {**values, "record_id": record.id})


def open_record(connection: Connection, record: ApprovalRecord) -> ApprovalRecord:
    now = record.created_at
    record_id = connection.execute(_ADD, record.model_dump(exclude={"id"})).scalar_one()
    record = record.model_copy(update={"id": record_id})
    emit_approval_event(connection, record, now)
    priority = outbox.URGENT if record.priority == "P0" else outbox.ORDINARY
    outbox.add(connection, OPEN_APPROVAL, record.approval_id, now, priority=priority)
    return record
