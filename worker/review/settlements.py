"""Words a verdict: the policy's text, or a reviewer's own words with any offer beside them."""

from collections.abc import Sequence

from infra.contracts import ReplyOrigin
from infra.conversations.letters import as_typed, beside, body_of, join, within
from infra.conversations.parts import Offer, Part, offers_in, text_of
from infra.review import Verdict
from infra.store.records import ApprovalRecord, Settlement
from worker.policy.model import Clause
from worker.replies.parts import unwrapped
from worker.replies.records import holding
from worker.replies.renderer import ReplyRenderer
from worker.replies.transcript import Transcript, evidence_of
from worker.review.verdicts import Effect


def settlement_of(
    record: ApprovalRecord, effect: Effect, verdict: Verdict, renderer: ReplyRenderer
) -> tuple[Settlement, list[Offer]]:
    """Also returns the offers that go beside the reviewer's own words unless they are left out."""
    parts = from_policy = renderer.worded(effect.parts)
    started_from = [*renderer.frame, *record.draft_parts, *verdict.inserted, *from_policy]
    typed = as_typed(verdict.reply, started_from) if verdict.reply else []
    offers = offers_in(from_policy)
    # A reviewer who sends the offered text back untouched has not written a reply.
    untouched = (text_of(from_policy), text_of(within(renderer.frame, from_policy)))
    own_words = bool(body_of(typed) if offers else typed) and verdict.reply not in untouched
    if own_words:
        parts = (
            [part for part in typed if part not in offers] if verdict.without_offer else beside(typed, offers)
        )
    evidence = evidence_of(effect.order) if effect.order else {}
    for part in [] if own_words else unwrapped(effect.parts):
        if isinstance(part, Clause):
            evidence |= evidence_of(part)
    transcript = Transcript()
    if verdict.confirm:
        named = {"refund_id" if effect.row else "action_id": verdict.confirm.upper()}
        transcript.step("user_confirmation", **named, recorded_in=record.approval_id)
    if effect.row and effect.goes_to_billing:
        transcript.step("refund_request_create", refund_id=effect.row.refund_id, amount=effect.row.money)
    settlement = Settlement(
        steps=transcript.entries,
        text=text_of(parts),
        parts=parts,
        origin="reviewer" if own_words or verdict.close else "policy",
        evidence=evidence,
        refund=effect.row and effect.row.summary(),
        closed=verdict.close,
        as_drafted=own_words and (verdict.reply or "").split() == (record.draft or "").split(),
        send=verdict.send,
    )
    return settlement, offers if own_words else []


def next_reply(
    renderer: ReplyRenderer, pending: Sequence[ApprovalRecord], settled: Sequence[Settlement]
) -> tuple[list[Part], ReplyOrigin]:
    """The preview and the resume both call this, so a reviewer sees exactly what will go out."""
    spoken = [settlement for settlement in settled if not settlement.closed]
    if not spoken:
        return [], "reviewer"
    if pending:
        return renderer.letter([holding(record.kind for record in pending)]), "policy"
    own_words = [each.parts for each in spoken if each.origin == "reviewer"]
    from_policy = [each.parts for each in spoken if each.origin == "policy"]
    if not own_words:
        return within(renderer.frame, join(from_policy)), "policy"
    return own_words[0] if len(spoken) == 1 else join([*own_words, *from_policy]), "reviewer"
