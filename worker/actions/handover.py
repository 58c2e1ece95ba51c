"""A thread that waits for a person. Their verdict is all that happens."""

from collections.abc import Sequence

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.store.records import ApprovalRecord
from worker.actions.kind import StoreKind
from worker.actions.stored_facts import Records


class Handover(StoreKind):
    def run(self, action: Action, records: Records, connection: Connection) -> Sequence[Action]:
        return ()


def handover_for(record: ApprovalRecord) -> Action:
    return Action(
        kind="handover",
        arguments={"record": record.kind},
        needs=("reviewer",),
        # A yes in another thread may come from whoever took the account over.
        blocks="money" if record.kind == "security" else "thread",
        record_id=record.id,
        **record.model_dump(include={"thread_id", "ticket_id", "customer_email", "created_at"}),
    )
