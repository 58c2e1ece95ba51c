"""After a verdict: the ticket's next revision."""

from collections.abc import Sequence

from sqlalchemy import update

from infra.contracts import Outcome, ReplyOrigin
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import StoredDecision, load_ticket, lock_thread, thread_decisions
from infra.store.records import ApprovalRecord, Settlement, load_record, untold_records
from infra.store.tables import approvals
from worker.context import ThreadContext
from worker.policy.live import LivePolicy
from worker.recording import write_context, write_decision
from worker.replies.records import holding
from worker.replies.renderer import ReplyRenderer
from worker.transcript import Evidence, Transcript


def next_reply(
    renderer: ReplyRenderer, pending: Sequence[ApprovalRecord], settled: Sequence[Settlement]
) -> tuple[str, ReplyOrigin]:
    """The preview and the resume both call this, so a reviewer sees exactly what will go out."""
    if pending:
        return renderer.letter([holding(record.kind for record in pending)]), "policy"
    own_words = [settlement.text for settlement in settled if settlement.origin == "reviewer"]
    from_policy = [settlement.text for settlement in settled if settlement.origin == "policy"]
    if not own_words:
        return renderer.framed("\n\n".join(dict.fromkeys(from_policy))), "policy"
    return "\n\n".join(dict.fromkeys([*own_words, *from_policy])), "reviewer"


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
            if record is None or ticket is None or record.told:
                return  # erased meanwhile, or it went out together with another verdict
            context = ThreadContext.model_validate(lock_thread(connection, record.thread_id).context)
            records = untold_records(connection, record.thread_id)
            pending = [other for other in records if other.status == "pending"]
            settled = [(other, other.settlement) for other in records if other.settlement]
            settlements = [settlement for _, settlement in settled]
            reply, origin = next_reply(ReplyRenderer(policy, context.language or "en"), pending, settlements)
            offers = dict(settlement.offer for settlement in settlements if settlement.offer)
            outcome: Outcome = "ask_customer" if offers else "answer"
            if pending:
                outcome = (
                    "hand_over" if all(other.kind == "handover" for other in pending) else "await_approval"
                )
            else:
                connection.execute(
                    update(approvals).where(approvals.c.id.in_([r.id for r in records])).values(told=True)
                )
                context = context.but(
                    offers=context.offers | offers, last_offers=tuple(offers), last_reply=None
                )
                write_context(connection, record.thread_id, context)

            last = [d for d in thread_decisions(connection, record.thread_id) if d.ticket_id == ticket.id][-1]
            transcript, evidence = _account_of(settled)
            reasons = [
                *(f"{r.kind}_{r.status}" for r, _ in settled),
                *(why for r in pending for why in r.reasons),
            ]
            revision = StoredDecision(
                ticket_id=ticket.id,
                revision=last.revision + 1,
                thread_id=ticket.thread_id,
                intent=last.intent,
                priority=last.priority,
                outcome=outcome,
                reply=reply,
                reply_origin=origin,
                reasons=list(dict.fromkeys(reasons)),
                approval_ids=[other.approval_id for other in pending],
                refund=next((s.refund for s in settlements if s.refund), last.refund if pending else None),
                evidence=evidence,
                transcript=transcript.entries,
                policy_version=policy.version,
                policy_digest=policy.digest,
                decided_at=now,
                language=last.language,
                team=last.team,
                tags=last.tags,
            )
            write_decision(connection, revision, ticket)


def _account_of(settled: Sequence[tuple[ApprovalRecord, Settlement]]) -> tuple[Transcript, Evidence]:
    transcript, evidence = Transcript(), Evidence()
    for record, settlement in settled:
        verdict = record.model_dump(mode="json", include={"kind", "status", "reviewer", "resolved_at"})
        relied_on = {f"approval:{record.approval_id}": verdict, **settlement.evidence}
        transcript.step("verdict", approval_id=record.approval_id, **verdict, evidence=list(relied_on))
        transcript.entries += settlement.steps
        evidence |= relied_on
    return transcript, evidence
