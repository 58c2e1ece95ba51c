"""Sums the scores of a ticket's passages up as one Meaning."""

from collections.abc import Iterator

import numpy as np

from infra.contracts import Intent
from worker.text.normal_form import normalised
from worker.understanding.classifier.columns import (
    INTENTS,
    KIND_COLUMNS,
    KINDS,
    MATTER_COLUMNS,
    MATTERS,
    span,
)
from worker.understanding.classifier.evidence import chances_of
from worker.understanding.classifier.risks import outage_sentence, security_of
from worker.understanding.classifier.scored_passages import Passages
from worker.understanding.classifier.scoring import Scored
from worker.understanding.classifier.sure_phrases import has_cue
from worker.understanding.meaning import BillingMatter, Meaning, Sentence

_FLAG = 0.5
_POSSIBLE = 0.25
_WANTS_REFUND = 0.4
_CERTAIN = 0.8
_FAINTEST_VOTE = 0.25
_OTHER_VOTE = 0.55
"""In a mail of several sentences, unfamiliar background reads as `other`."""
_INTENT_SHARE = 0.36
_INTENT_SHARE_DEGRADED = 0.55
# Dropping a real question is far worse than reading a newsletter.
_BULK_MAIL, _BULK_MAIL_WITH_FOOTER, _MAYBE_BULK_MAIL = 0.9, 0.5, 0.2
_THANKS = 0.8
_STILL_OPEN = 0.3
_KINDS, _MATTERS = span(KIND_COLUMNS), span(MATTER_COLUMNS)


def meaning_of(own: Passages, quoted: Passages, mailing_footer: bool, degraded: bool) -> Meaning:
    """What a ticket means. Its quoted text counts for security only."""
    sentences = _without_refund_heading(own.sentences)
    parts = sentences + own.clauses
    chances = chances_of(own)
    security = security_of(own, chances, quoted)
    outage = outage_sentence(own, chances)
    # The votes alone are not enough: some passage must come near to asking.
    refund = chances["wants_refund"] if parts.top("wants_refund") >= _POSSIBLE else 0.0
    wants_refund = refund >= _WANTS_REFUND

    intent, share = _vote(sentences + own.pairs)
    if wants_refund or chances["kind=refund_status"] >= _FLAG:
        intent, share = "refund", 1.0
    elif chances["kind=order_status"] + chances["kind=delivery_trouble"] >= _FLAG:
        intent, share = "shipping", 1.0
    elif security.marked and intent == "other" and not _asks_something_else(sentences):
        intent = "account"

    half_request = intent != "refund" and refund >= _POSSIBLE
    unclear = own.foreign or half_request or share < (_INTENT_SHARE_DEGRADED if degraded else _INTENT_SHARE)
    doubt = security.in_doubt(chances["kind=other"] < _POSSIBLE, degraded)
    doubt |= not security.marked and (own.is_partly_unread or quoted.is_partly_unread)
    may_be_silent = not (security.marked or outage)
    bulk_mail = may_be_silent and _is_bulk_mail(own, chances["bulk_mail"], mailing_footer)
    return Meaning(
        intent=intent,
        unsure=unclear and not security.marked,
        security=security.marked,
        security_sentence=security.sentence if security.marked else "",
        security_doubt=doubt,
        outage=bool(outage),
        outage_sentence=outage,
        bulk_mail=bulk_mail,
        may_be_bulk_mail=may_be_silent and chances["bulk_mail"] >= _MAYBE_BULK_MAIL,
        thanks=may_be_silent and chances["kind=thanks"] >= _THANKS and _only_thanks(own),
        sentences=tuple(_traced(own)),
        kinds={} if own.foreign else {kind: chances[f"kind={kind}"] for kind in KINDS},
        matters={} if own.foreign else _matters(own.said),
        wants_refund=wants_refund,
        angry=chances["angry"] >= _FLAG or _listed("angry", own),
        legal_threat=chances["legal_threat"] >= _FLAG or _listed("legal_threat", own),
        wants_person=chances["wants_person"] >= _FLAG or _listed("wants_person", own),
    )


def _matters(said: Scored) -> dict[BillingMatter, float]:
    """Each sentence counts as far as it is a question about the account."""
    scores = said.column("kind=account") ** 2 @ said.scores[:, _MATTERS] + 1e-12
    return dict(zip(MATTERS, (scores / scores.sum()).tolist(), strict=True))


def _listed(name: str, own: Passages) -> bool:
    return any(own.floor.mentions(name, passage) for passage in own.sentences.passages)


def _traced(own: Passages) -> Iterator[Sentence]:
    """Each sentence with its kinds. A courtesy has none, and nor has one that was not read."""
    said = own.sentences.without(own.courtesies)
    rows = {text: row for text, row in zip(said.passages, said.scores, strict=True) if row.any()}
    for text in own.written:
        yield Sentence(
            text, dict(zip(KINDS, rows[text][_KINDS].tolist(), strict=True)) if text in rows else {}
        )


def _vote(sentences: Scored) -> tuple[Intent, float]:
    """The likeliest intent and its share of the vote. Requests outvote background."""
    emphasis = np.array([2.0 if has_cue("asks", passage) else 1.0 for passage in sentences.passages])
    votes = (sentences.scores[:, : len(INTENTS)] ** 2 * emphasis[:, None]).sum(axis=0)
    if len(sentences.passages) > 1:
        votes[INTENTS.index("other")] *= _OTHER_VOTE
    if sentences.scores[:, : len(INTENTS)].max(initial=0.0) < _FAINTEST_VOTE:
        return "other", 1.0
    return INTENTS[int(votes.argmax())], float(votes.max() / votes.sum())


def _asks_something_else(sentences: Scored) -> bool:
    """Whether a sentence that is no security matter is clearly of the intent `other`."""
    return bool(((sentences.column("other") > _CERTAIN) & (sentences.column("security") < _FLAG)).any())


def _without_refund_heading(sentences: Scored) -> Scored:
    """The subject "Refund" is a request by itself, but only a title above a question about refunds."""
    heading = normalised(sentences.passages[0]) if sentences.passages else ""
    if not has_cue("refund_heading", heading):
        return sentences
    body = Scored(sentences.passages[1:], sentences.scores[1:])
    asks_policy = has_cue("refund_topic", heading) and body.top("refund") >= _CERTAIN
    return body if asks_policy or body.top("kind=refund_status") >= _FLAG else sentences


def _only_thanks(own: Passages) -> bool:
    """Some sentence plainly thanks, none asks, and no part may be more than thanks and background."""
    parts = own.said + own.clauses
    closing = parts.column("kind=thanks") + parts.column("kind=background")
    asks = any("?" in sentence for sentence in own.written)
    return not asks and parts.top("kind=thanks") >= _FLAG and bool((1 - closing < _STILL_OPEN).all())


def _is_bulk_mail(own: Passages, chance: float, mailing_footer: bool) -> bool:
    """One sentence alone is never enough."""
    if mailing_footer:
        return chance >= _BULK_MAIL_WITH_FOOTER
    return chance >= _BULK_MAIL and len(own.said.passages) > 1
