"""Sums the scores of a ticket's passages up as one Meaning."""

from collections.abc import Iterator, Mapping

import numpy as np

from infra.contracts import Intent
from worker.understanding.classifier.columns import (
    INTENTS,
    KIND_COLUMNS,
    KINDS,
    MATTER_COLUMNS,
    MATTERS,
    span,
)
from worker.understanding.classifier.evidence import chances_of
from worker.understanding.classifier.features import normalised
from worker.understanding.classifier.floor import has_cue
from worker.understanding.classifier.passages import Passages
from worker.understanding.classifier.risks import outage_sentence, security_of
from worker.understanding.classifier.scoring import Scored
from worker.understanding.classifier.sentences import clauses_of
from worker.understanding.findings import Act, BillingMatter, Meaning, Sentence

_FLAG = 0.5
_EXPECTED_FLAG = 0.25
"""For a flag that the ticket's intent makes likely."""
_CERTAIN = 0.8
_ACTION = 0.6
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

_REQUESTS: dict[Act, str] = {
    "refund": "wants_refund",
    "refund_status": "asks_refund_status",
    "order_status": "asks_order_status",
    "action": "asks_action",
}


def meaning_of(own: Passages, quoted: Passages, mailing_footer: bool, degraded: bool) -> Meaning:
    """What a ticket means. Its quoted text counts for security only."""
    sentences = _without_refund_heading(own.sentences)
    parts = sentences + own.clauses
    chances = chances_of(own)
    security = security_of(own, chances, quoted)
    outage = outage_sentence(own, chances)
    wants_refund = chances["wants_refund"] >= _FLAG and parts.top("wants_refund") >= _EXPECTED_FLAG

    intent, share = _vote(sentences + own.pairs)
    if wants_refund or chances["kind=refund_status"] >= _FLAG:
        intent, share = "refund", 1.0
    elif security.marked and intent == "other" and not _asks_something_else(sentences):
        intent = "account"

    requests = _requests(parts, intent)
    half_request = intent != "refund" and chances["wants_refund"] >= _EXPECTED_FLAG
    unclear = own.foreign or half_request or share < (_INTENT_SHARE_DEGRADED if degraded else _INTENT_SHARE)
    doubt = security.in_doubt(degraded)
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
        thanks=may_be_silent and chances["kind=thanks"] >= _THANKS and not _leaves_something_open(own),
        sentences=tuple(_traced(own, requests)),
        kinds={} if own.foreign else {kind: chances[f"kind={kind}"] for kind in KINDS},
        matters={} if own.foreign else _matters(own.said),
        wants_refund=wants_refund,
        asks_refund_status=bool(requests["refund_status"]),
        asks_order_status=bool(requests["order_status"]),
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


def _requests(parts: Scored, intent: Intent) -> dict[Act, list[str]]:
    """The passages that make each request."""
    request, status = parts.top("wants_refund"), parts.top("asks_refund_status")
    bars: dict[Act, float] = {
        "refund": _EXPECTED_FLAG if intent == "refund" and request >= status else _FLAG,
        "refund_status": _EXPECTED_FLAG if intent == "refund" and status >= request else _FLAG,
        "order_status": _EXPECTED_FLAG if intent == "shipping" else _CERTAIN,
        "action": _ACTION,
    }
    found: dict[Act, list[str]] = {}
    for act, flag in _REQUESTS.items():
        # A lowered bar admits only the best passage.
        bar = max(bars[act], min(_FLAG, parts.top(flag)))
        found[act] = [parts.passages[index] for index in np.flatnonzero(parts.column(flag) >= bar)]
    if intent == "shipping":
        found["order_status"] += [p for p in parts.passages if has_cue("where_is_order", normalised(p))]
    return found


def _traced(own: Passages, requests: Mapping[Act, list[str]]) -> Iterator[Sentence]:
    """Each sentence with what it does. It makes any request that one of its clauses makes."""
    scored = own.sentences
    rows = {text: index for index, text in enumerate(scored.passages)}
    for text in own.written:
        if text not in rows:
            yield Sentence(text)
            continue
        parts = {text, *clauses_of(text)}
        acts = {act for act, made in requests.items() if parts.intersection(made)}
        background, thanks = scored.column("none")[rows[text]], scored.column("thanks")[rows[text]]
        if not acts and (text in own.courtesies or thanks >= _CERTAIN):
            acts = {"courtesy"}
        elif not acts and background >= _CERTAIN:
            acts = {"background"}
        is_read = text not in own.courtesies and scored.scores[rows[text]].any()
        kinds = zip(KINDS, scored.scores[rows[text], _KINDS].tolist(), strict=True) if is_read else ()
        yield Sentence(text, frozenset(acts), dict(kinds))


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
    return body if asks_policy or body.top("asks_refund_status") >= _FLAG else sentences


def _leaves_something_open(own: Passages) -> bool:
    """Whether any part of a thank-you asks, or may be more than thanks and background."""
    parts = own.said + own.clauses
    closing = parts.column("kind=thanks") + parts.column("kind=background")
    return any("?" in sentence for sentence in own.written) or bool((1 - closing >= _STILL_OPEN).any())


def _is_bulk_mail(own: Passages, chance: float, mailing_footer: bool) -> bool:
    """One sentence alone is never enough."""
    if mailing_footer:
        return chance >= _BULK_MAIL_WITH_FOOTER
    return chance >= _BULK_MAIL and len(own.said.passages) > 1
