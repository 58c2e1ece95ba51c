"""After a verdict: the ticket's next revision."""

import re
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, update

from infra.contracts import ReplyOrigin
from infra.letters import Letter, join
from infra.queues import outbox
from infra.queues.names import PLAN_REPLY
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import load_ticket, lock_thread, thread_tickets
from infra.store.ledger import load_row, save_row
from infra.store.offers import states_amount
from infra.store.records import ApprovalRecord, Settlement, load_record, unfinished_records
from infra.store.tables import approvals
from worker.context import ThreadContext
from worker.pending_records import open_record
from worker.policy.live import LivePolicy
from worker.policy.model import Policy
from worker.recording import write_context
from worker.replies.records import holding
from worker.replies.renderer import ReplyRenderer
from worker.review.facts import gather_facts
from worker.review.offers import as_of_now, frame_of, renewed
from worker.review.revisions import add_revision
from worker.transcript import Evidence, Transcript

_SAME_CASE = {"ticket_id", "thread_id", "customer_email", "priority", "team", "tags", "assignee"}


def holding_records(records: Sequence[ApprovalRecord]) -> list[ApprovalRecord]:
    """The pending records that keep other verdicts from the customer. A subscription to change does not."""
    return [each for each in records if each.status == "pending" and each.reasons != ["subscription_change"]]


def next_reply(
    renderer: ReplyRenderer, pending: Sequence[ApprovalRecord], settled: Sequence[Settlement]
) -> tuple[str, ReplyOrigin]:
    """The preview and the resume both call this, so a reviewer sees exactly what will go out."""
    spoken = [settlement for settlement in settled if not settlement.closed]
    if not spoken:
        return "", "reviewer"
    if pending:
        return renderer.letter([holding(record.kind for record in pending)]), "policy"
    own_words = [settlement.text for settlement in spoken if settlement.origin == "reviewer"]
    from_policy = [settlement.text for settlement in spoken if settlement.origin == "policy"]
    if not own_words:
        return renderer.framed("\n\n".join(dict.fromkeys(from_policy))), "policy"
    if len(spoken) == 1:
        return own_words[0], "reviewer"
    frame = frame_of(renderer)
    parts = [
        *(Letter.read(text, frame) for text in own_words),
        *(Letter(body=(text,)) for text in from_policy),
    ]
    return str(join(parts).within(frame)), "reviewer"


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
            pending = [other for other in records if other.status == "pending"]
            held_by = holding_records(pending)
            settled = [(other, other.settlement) for other in records if other.settlement]
            if not held_by:
                settled = [(other, _as_announced(connection, said, renderer, now)) for other, said in settled]
                announce = update(approvals).where(approvals.c.id.in_([other.id for other, _ in settled]))
                connection.execute(announce.values(announced=True))
                _start_deadlines(connection, context, renderer, now)
                pending = pending or _open_subscription_change(connection, settled, policy, now)
            settlements = [settlement for _, settlement in settled]
            reply, origin = next_reply(renderer, held_by, settlements)
            if reply:
                write_context(
                    connection, record.thread_id, _after(context, reply, [] if held_by else settlements)
                )

            transcript, evidence = _transcript_of(settled)
            reasons = [
                *(f"{r.kind}_{'closed' if said.closed else r.status}" for r, said in settled),
                *(why for r in pending for why in r.reasons),
                *(["verdict_announced"] if pending and not held_by else []),
            ]
            refund = next((said.refund for said in settlements if said.refund), None)
            offers = not held_by and any(said.offer for said in settlements)
            revision = add_revision(
                connection,
                ticket,
                policy,
                now,
                pending,
                outcome="ask_customer" if offers else "answer",
                reply=reply,
                reply_origin=origin,
                reasons=list(dict.fromkeys(reasons)),
                evidence=evidence,
                transcript=transcript.entries,
                author=record.reviewer,
                released=not held_by and any(said.send for other, said in settled if other.id == record.id),
                **({"refund": refund} if refund or not held_by else {}),
            )
            if ticket.arrival.channel and not (reply or pending):
                # No reply is planned, but a holding text may still wait to be sent.
                outbox.add(connection, PLAN_REPLY, str(revision.id), now, lane=f"replies:{ticket.thread_id}")


def _as_announced(
    connection: Connection, settlement: Settlement, renderer: ReplyRenderer, now: datetime
) -> Settlement:
    settlement, offered = as_of_now(connection, settlement, renderer, now)
    if offered:
        save_row(connection, offered)
    return settlement


def _open_subscription_change(
    connection: Connection,
    settled: Sequence[tuple[ApprovalRecord, Settlement]],
    policy: Policy,
    now: datetime,
) -> list[ApprovalRecord]:
    """A yes that a reviewer recorded leaves the same job to a person as one that the gate took."""
    for record, settlement in settled:
        for step in settlement.steps:
            if step["name"] == "subscription_change":
                about = record.model_dump(include=_SAME_CASE)
                why = {"reasons": ["subscription_change"], "notes": [step["data"]["note"]]}
                messages = [ticket.id for ticket in thread_tickets(connection, record.thread_id)]
                facts = gather_facts(messages, None, [], None, policy)
                change = ApprovalRecord(
                    id=0, kind="handover", opening_facts=facts, created_at=now, **about, **why
                )
                return [open_record(connection, change)]
    return []


def _start_deadlines(
    connection: Connection, context: ThreadContext, renderer: ReplyRenderer, now: datetime
) -> None:
    """An earlier grant had no deadline while the thread was held."""
    for row_id in context.offers:
        if (row := load_row(connection, row_id)) and row.state == "approved" and row.expires_at is None:
            save_row(connection, renewed(connection, row, renderer, now))


def _after(context: ThreadContext, reply: str, settlements: Sequence[Settlement]) -> ThreadContext:
    made = [(said.offer, said.refund.currency) for said in settlements if said.offer and said.refund]
    # Own words that leave the sum out make no offer that a yes could take.
    stated = tuple(row_id for (row_id, amount), currency in made if states_amount(reply, amount, currency))
    # Nor can a yes be told from the answer to a question in another record's part of the letter.
    if any(
        said.origin == "reviewer" and not said.offer and re.search("[?？]", said.text) for said in settlements
    ):
        stated = ()
    offers = context.offers | dict(offer for offer, _ in made)
    return context.but(offers=offers, last_offers=stated, last_reply=None)


def _transcript_of(settled: Sequence[tuple[ApprovalRecord, Settlement]]) -> tuple[Transcript, Evidence]:
    transcript, evidence = Transcript(), Evidence()
    for record, settlement in settled:
        verdict = record.model_dump(mode="json", include={"kind", "status", "reviewer", "resolved_at"})
        relied_on = {f"approval:{record.approval_id}": verdict, **settlement.evidence}
        transcript.step("verdict", approval_id=record.approval_id, **verdict, evidence=list(relied_on))
        transcript.entries += settlement.steps
        evidence |= relied_on
    return transcript, evidence
