"""Screens a backlog from its far end, so that a P0 ticket does not wait its turn."""

from sqlalchemy import select, update

from infra.queues.names import TICKETS
from infra.queues.outbox import URGENT
from infra.store.conversation import load_ticket
from infra.store.tables import jobs
from worker.triage.deps import WorkerDeps
from worker.understanding.message import Message

_BATCH = 25
# Tickets this near the front are about to be screened anyway.
_FRONT = 20
_END_OF_FRONT = (
    select(jobs.c.id)
    .where(jobs.c.queue == TICKETS)
    .order_by(jobs.c.priority, jobs.c.id)
    .offset(_FRONT)
    .limit(1)
)


def look_ahead(deps: WorkerDeps) -> None:
    store = deps.store
    with store.read() as connection:
        front = connection.scalar(_END_OF_FRONT)
    if front is None:
        return
    newest = (
        select(jobs.c.id).where(jobs.c.unranked, jobs.c.id >= front).order_by(jobs.c.id.desc()).limit(_BATCH)
    )
    with store.write() as connection:
        # Marked before they are read, so that a poison ticket cannot crash this chore twice.
        chosen = jobs.c.id.in_(connection.scalars(newest.with_for_update(skip_locked=True)).all())
        ticket_ids = connection.execute(
            update(jobs).where(chosen).values(unranked=False).returning(jobs.c.id, jobs.c.subject)
        ).all()
    policy = deps.policy.on(store.now().date())
    for _, ticket_id in sorted(ticket_ids, reverse=True):
        with store.read() as connection:
            ticket = load_ticket(connection, ticket_id)
        if ticket is None:
            continue
        message = Message(ticket.subject, ticket.body, ticket.arrival)
        with deps.consumer.isolation.take():
            risks = deps.reader.understand(message, policy).facts.risks
        if risks & {"security", "outage"}:
            # The thread's earlier tickets must go first, so they are hurried too.
            lane = select(jobs.c.id).where(jobs.c.lane == ticket.thread_id).with_for_update(skip_locked=True)
            with store.write() as connection:
                connection.execute(update(jobs).where(jobs.c.id.in_(lane)).values(priority=URGENT))
