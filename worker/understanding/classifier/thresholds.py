"""Sums the scores of a ticket's passages up as one Meaning."""

import re
from dataclasses import dataclass, replace
from math import log

import numpy as np

from infra.contracts import Intent
from worker.understanding.classifier.features import normalised
from worker.understanding.classifier.rules import has_alarming_word, is_plain_alarm, is_plain_threat
from worker.understanding.classifier.sentences import word_count
from worker.understanding.classifier.weights import COLUMNS, INTENTS, Floats
from worker.understanding.findings import Act, Meaning, Sentence

_SECURITY = 0.4
_SECURITY_DOUBT = {"refund": 0.18, "shipping": 0.18, "account": 0.06, "other": 0.06}
"""A security matter that the heads half miss seldom reads as a refund or a parcel."""
_DEGRADED_DOUBT_FACTOR = 0.75
_PAIR_DISCOUNT = 3.0
_WAITING_DISCOUNT = 2.0
_FIRMLY_CLEAR = 0.02
_FLAG = 0.5
_EXPECTED_FLAG = 0.25
"""For a flag that the ticket's intent makes likely."""
_CERTAIN = 0.8
_FAINTEST_VOTE = 0.25
_OTHER_VOTE = 0.55
"""In a mail of several sentences, unfamiliar background reads as `other`."""
_INTENT_SHARE = 0.36
_INTENT_SHARE_DEGRADED = 0.55

_ASKS = re.compile(r"\?|\b(?:please|pls|can you|could you|need|want|like to)\b|请|吗|麻烦|帮|想|需要", re.I)
_WHERE_IS_IT = re.compile(r"\b(?:where(?:'?s| is)?|status of|tracking for|eta (?:on|for)) (?:order )?#1")
_REFUND_HEADING = re.compile(
    r"(?:(?:re|fwd?): ?)*(?:my |our )?(?:refunds?|returns?|退款|退货)"
    r"(?P<particular>(?: request|申请)?(?: for| on| of|:| -)?(?: order| invoice)? ?(?:#1)?)\W*"
)


@dataclass(frozen=True)
class Scored:
    passages: list[str]
    scores: Floats
    """A row for each passage, and a probability for each of COLUMNS."""

    def __add__(self, other: "Scored") -> "Scored":
        return Scored(self.passages + other.passages, np.vstack([self.scores, other.scores]))

    def column(self, name: str) -> Floats:
        return self.scores[:, COLUMNS.index(name)]

    def top(self, name: str) -> float:
        return float(self.column(name).max(initial=0.0))


@dataclass(frozen=True)
class Passages:
    sentences: Scored
    clauses: Scored
    quoted: Scored
    pairs: Scored
    """Neighbouring sentences. "A code came by text. I never asked for one." alarms only as a pair."""
    quoted_pairs: Scored


def meaning_of(passages: Passages, degraded: bool) -> Meaning:
    sentences = _without_refund_heading(passages.sentences)
    parts = sentences + passages.clauses
    risk, riskiest = _security_risk(passages)
    security = risk >= _SECURITY
    request, status = parts.top("wants_refund"), parts.top("asks_refund_status")

    intent, share = _vote(sentences + passages.pairs)
    if _discounted(max(request, status), _chances(sentences)) >= _FLAG:
        intent, share = "refund", 1.0
    elif security and intent == "other" and not _asks_something_else(sentences):
        intent = "account"

    about_refund = intent == "refund"
    wants_refund = request >= _FLAG or (about_refund and request >= max(_EXPECTED_FLAG, status))
    order_status_bar = {"shipping": _EXPECTED_FLAG, "refund": _CERTAIN}.get(intent, _FLAG)
    doubt_bar = _SECURITY_DOUBT[intent] * (_DEGRADED_DOUBT_FACTOR if degraded else 1)
    doubt = risk >= doubt_bar or _sounds_alarming(passages.sentences)
    unsure = share < (_INTENT_SHARE_DEGRADED if degraded else _INTENT_SHARE) or (
        not about_refund and not wants_refund and request >= _EXPECTED_FLAG
    )
    meaning = Meaning(
        intent=intent,
        unsure=unsure and not security,
        security=security,
        security_sentence=riskiest if security else "",
        security_doubt=doubt and not security,
        wants_refund=wants_refund,
        asks_refund_status=status >= _FLAG or (about_refund and status >= max(_EXPECTED_FLAG, request)),
        asks_order_status=parts.top("asks_order_status") >= order_status_bar
        or (intent == "shipping" and any(_WHERE_IS_IT.search(normalised(p)) for p in sentences.passages)),
        angry=_is_angry(sentences),
        legal_threat=parts.top("legal_threat") >= _FLAG
        or any(is_plain_threat(normalised(p)) for p in sentences.passages),
        wants_person=parts.top("wants_person") >= _FLAG,
    )
    return replace(meaning, sentences=_traced(passages.sentences, meaning))


def _traced(scored: Scored, meaning: Meaning) -> tuple[Sentence, ...]:
    """Each sentence with what it does."""
    acts: list[set[Act]] = [set() for _ in scored.passages]
    requests: dict[str, Act] = {
        "wants_refund": "refund",
        "asks_refund_status": "refund_status",
        "asks_order_status": "order_status",
    }
    for flag, act in requests.items():
        for index in np.flatnonzero(scored.column(flag) >= min(_FLAG, scored.top(flag))):
            acts[index] |= {act} if getattr(meaning, flag) else set()
    for index in np.flatnonzero(scored.column("none") >= _CERTAIN):
        acts[index] = acts[index] or {"background"}
    return tuple(Sentence(text, frozenset(does)) for text, does in zip(scored.passages, acts, strict=True))


def _security_risk(passages: Passages) -> tuple[float, str]:
    singles = passages.sentences + passages.clauses + passages.quoted
    for passage in singles.passages:
        if is_plain_alarm(normalised(passage)):
            return 1.0, passage
    risks = [*_risks(singles, 1.0), *_risks(passages.pairs + passages.quoted_pairs, _PAIR_DISCOUNT)]
    risk, passage = max(risks, default=(0.0, ""))
    return _discounted(risk, _chances(singles)), passage


def _risks(scored: Scored, discount: float) -> list[tuple[float, str]]:
    # "My card never came" and "the refund is missing" sound like theft, and have a likelier reading.
    waiting = np.maximum(scored.column("asks_order_status"), scored.column("asks_refund_status"))
    return [
        (_discounted(risk, discount * (1 + _WAITING_DISCOUNT * waits)), passage)
        for risk, waits, passage in zip(scored.column("security"), waiting, scored.passages, strict=True)
    ]


def _sounds_alarming(scored: Scored) -> bool:
    """A word such as "fraud", in a passage that the heads do not firmly clear."""
    return any(
        risk >= _FIRMLY_CLEAR and has_alarming_word(normalised(passage))
        for risk, passage in zip(scored.column("security"), scored.passages, strict=True)
    )


def _is_angry(scored: Scored) -> bool:
    """In one word, as in "Great!", the exclamation mark weighs too much."""
    return any(
        score >= (_FLAG if word_count(passage) > 1 else _CERTAIN)
        for score, passage in zip(scored.column("angry"), scored.passages, strict=True)
    )


def _chances(scored: Scored) -> float:
    """Each passage is one more chance of a false alarm. The cap keeps padding from hiding a real one."""
    return 1 + 0.4 * log(min(max(len(scored.passages), 1), 20))


def _discounted(probability: float, factor: float) -> float:
    """The probability with its odds divided by the factor."""
    return float(probability / (probability + factor * (1 - probability)))


def _vote(sentences: Scored) -> tuple[Intent, float]:
    """The likeliest intent and its share of the vote. Requests outvote background."""
    emphasis = np.array([2.0 if _ASKS.search(passage) else 1.0 for passage in sentences.passages])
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
    heading = _REFUND_HEADING.fullmatch(normalised(sentences.passages[0])) if sentences.passages else None
    if heading is None:
        return sentences
    body = Scored(sentences.passages[1:], sentences.scores[1:])
    asks_policy = not heading["particular"] and body.top("refund") >= _CERTAIN
    return body if asks_policy or body.top("asks_refund_status") >= _FLAG else sentences
