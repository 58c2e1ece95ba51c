"""After a verdict: the ticket's next revision."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, update

from infra.actions.offers import standing_in
from infra.actions.procedures import summary_of
from infra.actions.store import queue_run, thread_actions
from infra.conversations.log import thread_messages
from infra.conversations.parts import offers_in
from infra.queues import outbox
from infra.queues.names import PLAN_REPLY
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import load_ticket, lock_thread
from infra.store.ledger import load_row, save_row
from infra.store.records import ApprovalRecord, Settlement, load_record, pending_records, unfinished_records
from infra.store.tables import approvals
from worker.actions.stored_facts import Records, StoredFacts
from worker.policy.live import LivePolicy
from worker.replies.renderer import ReplyRenderer
from worker.replies.transcript import Evidence, Transcript
from worker.review.settlements import holding_records, next_reply
from worker.threads.announcing import put_before_a_reviewer
from worker.threads.deadlines import as_of_now, renewed
from worker.threads.decisions import write_context
from worker.threads.revisions import add_revision
from worker.understanding.context import ThreadContext


class Resume:
    def __init__(self, store: Store, policy: LivePolicy) -> None:
        self._store = store
        self._policy = policy

    def __call__(self, job: Job) -> None:
        now = self._store.now()
        policy = self._policy.on(now.date())
        with self._store.write() as connection:
            outbox.finish(connection, job)
            record = load_record(connection, job.subject)
            ticket = load_ticket(connection, record.ticket_id) if record else None
            if record is None or ticket is None or record.announced:
                return  # erased meanwhile, or it went out together with another verdict
            context = ThreadContext.model_validate(lock_thread(connection, record.thread_id).context)
            renderer = ReplyRenderer(policy, context.language or "en", context.first_name)
            records = unfinished_records(connection, record.thread_id)
            held_by = holding_records(connection, record.thread_id)
            settled = [(other, other.settlement) for other in records if other.settlement]
            if not all(said.was_held for _, said in settled) and not any(said.refund for _, said in settled):
                held_by = []  # mere words do not wait for a record that has opened since
            if not held_by:
                settled = [
                    (other, as_of_now(connection, said, renderer, now, save=True)) for other, said in settled
                ]
                announce = update(approvals).where(approvals.c.id.in_([other.id for other, _ in settled]))
                connection.execute(announce.values(announced=True))
                _start_deadlines(connection, record.thread_id, renderer, now)
            put_before_a_reviewer(connection, ticket, Records(StoredFacts(now=now), policy), like=record)
            actions = thread_actions(connection, record.thread_id)
            for action in actions:
                if action.state == "ready":
                    queue_run(connection, action, now)
            pending = pending_records(connection, record.thread_id)
            decided = [action for action in actions if action.record_id == record.id]
            settlements = [settlement for _, settlement in settled]
            parts, origin = next_reply(renderer, held_by, settlements)
            if parts:
                write_context(connection, record.thread_id, context.but(last_reply=None))

            transcript, evidence = transcript_of(settled)
            reasons = [
                *(f"{r.kind}_{'closed' if said.closed else r.status}" for r, said in settled),
                *(why for r in pending for why in r.reasons),
                *(["verdict_announced"] if pending and not held_by else []),
            ]
            refund = next((said.refund for said in settlements if said.refund), None)
            revision = add_revision(
                connection,
                ticket,
                policy,
                now,
                pending,
                outcome="ask_customer" if offers_in(parts) else "answer",
                parts=parts,
                reply=None,
                reply_origin=origin,
                reasons=list(dict.fromkeys(reasons)),
                action=next(filter(None, map(summary_of, reversed(decided))), None),
                evidence=evidence,
                transcript=transcript.entries,
                author=record.reviewer,
                released=bool(parts) and _was_read(record, settlements),
                **({"refund": refund} if refund or not held_by else {}),
            )
            if ticket.arrival.channel and not (parts or pending):
                # No reply is planned, but a holding text may still wait to be sent.
                outbox.add(connection, PLAN_REPLY, str(revision.id), now, lane=f"replies:{ticket.thread_id}")


def _was_read(last: ApprovalRecord, settlements: Sequence[Settlement]) -> bool:
    """The last verdict's reviewer saw the whole letter. A close adds nothing to what the others saw."""
    if (own := last.settlement) is None:
        return False
    return own.send or (own.closed and all(said.send for said in settlements if not said.closed))


def _start_deadlines(connection: Connection, thread_id: str, renderer: ReplyRenderer, now: datetime) -> None:
    """An earlier grant had no deadline while the thread was held."""
    standing = standing_in(connection, thread_id, thread_messages(connection, thread_id), now)
    for action in standing.actions:
        row = load_row(connection, action.refund_id or 0) if action.id in standing.offered else None
        if row and row.state == "approved" and row.expires_at is None:
            save_row(connection, renewed(connection, row, renderer, now))


def transcript_of(settled: Sequence[tuple[ApprovalRecord, Settlement]]) -> tuple[Transcript, Evidence]:
    transcript, evidence = Transcript(), Evidence()
    for record, settlement in settled:
        verdict = record.model_dump(mode="json", include={"kind", "status", "reviewer", "resolved_at"})
        relied_on = {f"approval:{record.approval_id}": verdict, **settlement.evidence}
        transcript.step("verdict", approval_id=record.approval_id, **verdict, evidence=list(relied_on))
        transcript.entries += settlement.steps
        evidence |= relied_on
    return transcript, evidence
