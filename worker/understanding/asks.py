"""Sorts what a message says besides a refund request or an answer: statuses, actions and questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from worker.understanding.classifier.sentences import word_count
from worker.understanding.facts import Ask
from worker.understanding.findings import Act
from worker.understanding.marking import ORDER, Marked, mentions
from worker.understanding.requests.thread import RefundThread
from worker.understanding.wording import says

Acts = Mapping[str, frozenset[Act]]
"""What the classifier says that each sentence does, by its words."""

_SHORTEST_REPORT = 5
_STATUSES: tuple[Ask, ...] = ("refund_status", "order_status", "delivery_trouble")


def asks_after_refund(sentence: Marked, acts: Acts, thread: RefundThread) -> bool:
    text = sentence.text
    if says("requests.someone_elses", text):
        return False
    if says("asks.our_refund", text):
        return "refund_status" in acts.get(sentence.written, ()) or says("asks.waiting", text)
    if "refund_status" in acts.get(sentence.written, ()) and says("requests.money_back", text):
        is_their_own = says("asks.ourselves", text) or says("asks.time_passed", text)
        return thread.is_about_refund or bool(sentence.mentions) or is_their_own
    return thread.is_about_refund and says("asks.when_will_it", text) and not says("asks.own_order", text)


def sort_asks(
    parts: Sequence[Marked],
    acts: Acts,
    thread: RefundThread,
    beside_refund: bool,
    split_questions: Callable[[list[str]], list[str]],
) -> list[tuple[Ask, str]]:
    """Each ask with its words. `beside_refund` is for a refund request or an answer to an offer."""
    statuses = [_status(part, parts, acts, thread, beside_refund) for part in parts]
    if "refund_status" in statuses:
        # "It has not arrived" is then said of the money.
        statuses = [
            status if status == "refund_status" or says("asks.awaits_own_order", part.text) else None
            for part, status in zip(parts, statuses, strict=True)
        ]
    if "delivery_trouble" in statuses:
        statuses = ["delivery_trouble" if status == "order_status" else status for status in statuses]
    if thread.waiting_for in _STATUSES and not beside_refund and mentions(ORDER, parts) and not any(statuses):
        awaited = next(status for status in _STATUSES if status == thread.waiting_for)
        statuses = [awaited if mentions(ORDER, [part]) else None for part in parts]
    beside = beside_refund or any(statuses)
    has_action = any(_is_action(part) for part in parts)

    asks: dict[Ask, list[str]] = {}
    for part, status in zip(parts, statuses, strict=True):
        text = part.text
        if status:
            asks.setdefault(status, []).append(part.written)
        further = (
            _asks_more(part, acts, not (beside_refund or status))
            if beside
            else _is_about_a_payment(part, parts, acts)
        )
        if _is_action(part) or (further and not _is_how_to(text)):
            asks.setdefault("action", []).append(part.written)
        elif status:
            continue
        elif not (beside or has_action) or _is_another_question(text):
            asks.setdefault("question", []).append(part.written)
        elif says("asks.new_topic", text) and not says("asks.presses", text):
            asks.setdefault("action", []).append(part.written)

    return [
        (ask, words)
        for ask, sentences in asks.items()
        for words in (
            split_questions(sentences) if ask == "question" else [" ".join(dict.fromkeys(sentences))]
        )
    ]


def _status(
    part: Marked, parts: Sequence[Marked], acts: Acts, thread: RefundThread, beside_refund: bool
) -> Ask | None:
    text, does = part.text, acts.get(part.written, frozenset())
    # "When will it arrive?" is about the refund unless the message has brought up something else.
    brought_up = any(not _only_chases(other, acts) for other in parts[: parts.index(part)])
    if asks_after_refund(part, acts, replace(thread, is_about_refund=False) if brought_up else thread):
        return None if beside_refund else "refund_status"
    names = (
        ("asks.own_order", "asks.some_order")
        if any(order.ships for order in thread.orders)
        else ("asks.own_order",)
    )
    is_own = any(says(name, text) for name in names)
    asks_where = says("asks.awaits_delivery" if "?" in text else "asks.asks_where", text)
    if beside_refund:
        # A late parcel is the reason for the refund, unless they ask where it is.
        return "order_status" if asks_where and is_own and "order_status" in does else None
    if not any(says(name, other.text) for other in parts for name in names):
        return None
    sounds_like_one = any("order_status" in acts.get(other.written, ()) for other in parts)
    if says("asks.delivery_trouble", text) and (sounds_like_one or mentions(ORDER, parts)):
        return "delivery_trouble"
    if ("order_status" in does and (is_own or says("asks.waiting", text))) or (
        says("asks.awaits_own_order", text) and not _is_action(part)
    ):
        return "order_status"
    return None


def _only_chases(part: Marked, acts: Acts) -> bool:
    names = ("asks.waiting", "asks.time_passed", "stance.remark", "requests.money_back")
    return "courtesy" in acts.get(part.written, ()) or any(says(name, part.text) for name in names)


def _is_action(part: Marked) -> bool:
    return says("asks.action", part.text) and not _is_how_to(part.text)


def _asks_more(part: Marked, acts: Acts, beside_status: bool) -> bool:
    """Whether it is a further request or report. Any trouble may be the reason for a refund."""
    text, does = part.text, acts.get(part.written)
    if says("asks.further_request", text) or (
        says("asks.billing_complaint", text) and says("requests.as_well", text)
    ):
        return True
    if does is None or part.is_cut or "?" in text or says("asks.presses", text):
        return False
    explains = ("asks.explains_wait", "asks.time_passed", "asks.some_order", "asks.own_order")
    is_report = (
        not does and word_count(text) >= _SHORTEST_REPORT and not any(says(name, text) for name in explains)
    )
    return set(does) == {"action"} or (beside_status and is_report)


def _is_about_a_payment(part: Marked, parts: Sequence[Marked], acts: Acts) -> bool:
    """It may want money back, in words that make no plain request. A person should read that."""
    text = part.text
    if says("asks.billing_complaint", text):
        return True
    if says("requests.money_back", text):
        return bool(part.mentions) and "?" not in text
    asks_for_something = says("requests.opening", text) and not says("requests.general_question", text)
    names_payment = says("asks.payment_words", text) or any(other.mentions for other in parts)
    return "refund" in acts.get(part.written, ()) and asks_for_something and names_payment


def _is_how_to(text: str) -> bool:
    return says("asks.how_to", text)


def _is_another_question(text: str) -> bool:
    return "?" in text and any(map(str.isalpha, text)) and not says("asks.presses", text)
