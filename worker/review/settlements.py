"""Words a verdict: the policy's text, or a reviewer's own words with any offer beside them."""

from collections.abc import Sequence

from sqlalchemy import Connection

from infra.actions.store import holds_thread, thread_actions
from infra.contracts import ReplyOrigin
from infra.conversations.letters import as_typed, beside, body_of, join, within
from infra.conversations.parts import Part, asks_something, offers_in, text_of
from infra.review import Consequence, RecordFacts, VerdictRefused
from infra.store.records import ApprovalRecord, Settlement, pending_records, unfinished_records
from infra.verdicts import Approve, Close, RecordYes, Verdict
from worker.actions.stored_facts import Records
from worker.policy.model import Clause
from worker.replies.parts import unwrapped
from worker.replies.renderer import ReplyRenderer
from worker.replies.transcript import Transcript, evidence_of
from worker.review.verdicts import Effect
from worker.threads.deadlines import as_of_now


def consequence_of(
    connection: Connection,
    record: ApprovalRecord,
    facts: RecordFacts,
    verdict: Verdict,
    effect: Effect,
    known: Records,
) -> Consequence:
    """The whole of the next letter, in which the thread's other verdicts have their part."""
    renderer = ReplyRenderer(known.policy, facts.language, facts.first_name, facts.orders)
    own = _settlement(record, effect, verdict, renderer)
    pending = [other for other in holding_records(connection, record.thread_id) if other.id != record.id]
    settlements = [
        as_of_now(connection, other.settlement, renderer, known.stored.now, save=False)
        if other.settlement
        else own
        for other in unfinished_records(connection, record.thread_id)
        if other.settlement or other.id == record.id
    ]
    parts, _ = next_reply(renderer, pending, settlements)
    own.was_held = bool(pending)
    offers = offers_in(renderer.worded(effect.parts)) if own.origin == "reviewer" else []
    row, warnings = effect.row, list(effect.warnings)
    if offers and not offers_in(own.parts):
        warnings.append("Your reply holds no offer, so a yes to it will go to a person.")
    elif offers_in(parts or own.parts) and asks_something(parts or own.parts):
        warnings.append("Your reply asks a question beside the offer, so a yes to it will go to a person.")
    if pending and row and row.state == "approved":
        row = row.but(expires_at=None)  # its time starts when the customer is told
    return Consequence(
        text_of(parts), bool(pending), own, row, effect.granted, tuple(warnings), tuple(offers)
    )


def _settlement(
    record: ApprovalRecord, effect: Effect, verdict: Verdict, renderer: ReplyRenderer
) -> Settlement:
    if isinstance(verdict, Close):
        return Settlement(text="", origin="reviewer", closed=True, send=verdict.send)
    inserted, alone = (
        (verdict.inserted, verdict.without_offer) if isinstance(verdict, Approve) else ((), False)
    )
    parts = from_policy = renderer.worded(effect.parts)
    started_from = [*renderer.frame, *record.draft_parts, *inserted, *from_policy]
    typed, offers = as_typed(verdict.reply, started_from) if verdict.reply else [], offers_in(from_policy)
    if typed and not (body_of(typed) or offers):
        raise VerdictRefused("the reply has only a greeting and a sign-off")
    # A reviewer who sends the offered text back untouched has not written a reply.
    untouched = (text_of(from_policy), text_of(within(renderer.frame, from_policy)))
    if own_words := bool(body_of(typed)) and verdict.reply not in untouched:
        parts = [part for part in typed if part not in offers] if alone else beside(typed, offers)
    if alone and not (own_words and body_of(parts)):
        raise VerdictRefused("leaving the offer out takes your own reply to the customer")
    evidence = evidence_of(effect.order) if effect.order else {}
    for part in [] if own_words else unwrapped(effect.parts):
        if isinstance(part, Clause):
            evidence |= evidence_of(part)
    transcript = Transcript()
    if isinstance(verdict, RecordYes):
        named = {"refund_id" if effect.row else "action_id": verdict.offer_id}
        transcript.step("user_confirmation", **named, recorded_in=record.approval_id)
    if effect.row and effect.goes_to_billing:
        transcript.step("refund_request_create", refund_id=effect.row.refund_id, amount=effect.row.money)
    return Settlement(
        steps=transcript.entries,
        text=text_of(parts),
        parts=parts,
        origin="reviewer" if own_words else "policy",
        evidence=evidence,
        refund=effect.row and effect.row.summary(),
        as_drafted=own_words and (verdict.reply or "").split() == (record.draft or "").split(),
        send=verdict.send,
    )


def holding_records(connection: Connection, thread_id: str) -> list[ApprovalRecord]:
    """The pending records that keep other verdicts from the customer. A subscription to change does not."""
    actions = thread_actions(connection, thread_id)
    return [record for record in pending_records(connection, thread_id) if holds_thread(record, actions)]


def next_reply(
    renderer: ReplyRenderer, pending: Sequence[ApprovalRecord], settled: Sequence[Settlement]
) -> tuple[list[Part], ReplyOrigin]:
    """The preview and the resume both call this, so a reviewer sees exactly what will go out."""
    spoken = [settlement for settlement in settled if not settlement.closed]
    if pending or not spoken:
        return [], "reviewer"
    own_words = [each.parts for each in spoken if each.origin == "reviewer"]
    from_policy = [each.parts for each in spoken if each.origin == "policy"]
    if not own_words:
        return within(renderer.frame, join(from_policy)), "policy"
    return own_words[0] if len(spoken) == 1 else join([*own_words, *from_policy]), "reviewer"
