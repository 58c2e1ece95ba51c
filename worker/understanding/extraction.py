"""The rule-based half of the screen: everything that can be read off a ticket without a model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from worker.understanding.amounts import ORDER_MARK, find_amounts
from worker.understanding.auto_replies import has_automatic_subject, is_auto_reply
from worker.understanding.courtesies import message_of
from worker.understanding.findings import Extraction, StatedAmount
from worker.understanding.language import detect_language
from worker.understanding.order_ids import OrderMentions, find_order_ids
from worker.understanding.own_words import separate
from worker.understanding.plain import blank, plain
from worker.understanding.stance import AMOUNT_MARK, Answer, qualifies, read_answer, subject_objects

_PARTIAL = re.compile(
    r"\b(?:partial(?:ly)?|pro-?rat\w+|half(?! (?:an? )?(?:hour|day|week|month|year))|the difference"
    r"|(?:part|portion|some|one|two|three|\d) of (?:the|my|our|these|those|them|it)\b"
    r"(?! (?:\w+ )?(?:orders|invoices|team|users"
    r"|colleagues|staff|employees|admins|engineers|customers))|(?:just|only) (?:one|1)\b"
    r"|(?:refund|return|returning|send back) (?:just|only|one|1|an item|a single|\d+ ?(?:%|percent))"
    r"(?![\w.,])"
    r"|(?:refund|return|returning|send back) (?:the|my|our) (?:second|third|spare|extra|other)\b"
    r"(?! (?:order|invoice|charge|payment))"
    r"|one (?:item|unit|piece)|unused (?:seats?|months?|licen[sc]es?|time|portion)|keep(?:ing)? the "
    r"(?:other|rest))"
    r"|部分|其中|一半|只退|只想退|退(?:掉|货)?[一1两2][件个台]|[一1]件商品|差价|按比例"
)
_WHOLE = re.compile(
    r"\b(?:(?:full|complete|total) (?:refund|amount|credit)|in full|fully refund"
    r"|everything(?! (?:else|is|was|works))"
    r"|(?:whole|entire|full) (?:order|invoice|amount|thing|lot|purchase|payment)|all of (?:it|them)"
    r"|all (?:the |of the |my |our )?(?:items|money)|(?:refund|return|returning|send back) (?:them |it )?"
    r"(?:both|all)"
    r"|both (?:items|of them))\b|^\W*(?:both|all)\b(?! good| set)|全额|全部|全款|整单|整个订单|都退|全退"
    r"|都要退"
)
_NEGATED = re.compile(r"(?:(?:n't|\bnot|\bno|rather than|instead of)(?: \w+){0,3} |不[是要用需想]?[要退]?)$")


@dataclass(frozen=True)
class _Passage:
    orders: OrderMentions
    amounts: tuple[StatedAmount, ...]
    marked: str
    """The text with its order ids and amounts overwritten."""


def extract(
    subject: str, body: str, *, sender_order_ids: Sequence[str], known_texts: Sequence[str]
) -> Extraction:
    """Read one ticket. `known_texts` is what the thread has seen; quoting it again adds nothing."""
    parts = separate(subject, body, known_texts)
    subject, topic, own, quoted, text = plain(subject), parts.topic, parts.body, parts.quoted, parts.own_words
    in_topic, in_own, in_quoted = (_read(part, sender_order_ids) for part in (topic, own, quoted))

    auto_reply = is_auto_reply(subject, in_own.marked, in_topic.marked)
    answer = (
        Answer() if auto_reply or has_automatic_subject(subject) else _answer(in_topic, in_own, in_quoted)
    )
    # A forward with no id in the covering note is about the order that it quotes.
    named = [in_topic.orders, in_own.orders]
    if not any(orders.spans for orders in named):
        named = [in_quoted.orders]
    low = text.lower()
    return Extraction(
        text=text,
        quoted=parts.other,
        language=detect_language(own if len(own) > len(topic) else text or quoted),
        amounts=_without_repeats(in_topic.amounts, in_own.amounts),
        quoted_amounts=in_quoted.amounts,
        order_ids=tuple(dict.fromkeys(order_id for orders in named for order_id in orders.own)),
        other_order_ids=tuple(dict.fromkeys(order_id for orders in named for order_id in orders.other)),
        stance=answer.stance,
        partial=_says(_PARTIAL, low),
        whole=_says(_WHOLE, low),
        empty=not quoted and _is_empty(topic) and _is_empty(own),
        thanks_only=answer.thanks_only,
        chaser_only=answer.chaser_only,
        auto_reply=auto_reply,
    )


def _read(text: str, sender_order_ids: Sequence[str]) -> _Passage:
    if not text:
        return _Passage(OrderMentions(), (), "")
    text = text.replace(ORDER_MARK, "\ufffd").replace(AMOUNT_MARK, "\ufffd")
    orders = find_order_ids(text, sender_order_ids)
    text = blank(text, orders.spans, ORDER_MARK)
    mentions = find_amounts(text)
    marked = blank(text, [(mention.start, mention.end) for mention in mentions], AMOUNT_MARK)
    return _Passage(orders, tuple(mention.amount for mention in mentions), marked)


def _answer(topic: _Passage, own: _Passage, quoted: _Passage) -> Answer:
    answer = read_answer(own.marked or topic.marked)
    beside = topic.marked if own.marked else ""
    if answer.stance == "confirm" and (subject_objects(beside) or qualifies(quoted.marked) or quoted.amounts):
        return Answer()
    if answer.thanks_only or answer.chaser_only:
        # "Thanks" under a new subject or above a forward is the polite end of a request.
        in_subject = read_answer(beside) if beside else answer
        if quoted.marked or not (in_subject.thanks_only or in_subject.chaser_only):
            return Answer()
    return answer


def _without_repeats(
    in_subject: tuple[StatedAmount, ...], in_body: tuple[StatedAmount, ...]
) -> tuple[StatedAmount, ...]:
    """A subject that sums up the body names the same money, not more of it."""
    repeated = {(amount.readings, amount.currencies) for amount in in_body}
    asked = {(amount.readings, amount.currencies) for amount in in_subject if amount.asked}
    if not any(amount.asked for amount in in_body):
        repeated -= asked
        in_body = tuple(amount for amount in in_body if (amount.readings, amount.currencies) not in asked)
    return (
        tuple(amount for amount in in_subject if (amount.readings, amount.currencies) not in repeated)
        + in_body
    )


def _says(pattern: re.Pattern[str], low: str) -> bool:
    return any(
        not _NEGATED.search(low[max(0, found.start() - 30) : found.start()])
        for found in pattern.finditer(low)
    )


def _is_empty(text: str) -> bool:
    if len(text) > 200:
        return not re.search(r"[^\W_]", text)
    return text.lower() in ("(no subject)", "(无主题)") or not re.search(r"[^\W_]", message_of(text))
