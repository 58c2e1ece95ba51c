"""Sorts a message's sentences into asks, by the classifier's scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from worker.languages import phrases
from worker.text.encoder import Encoder
from worker.text.phrase_matching import says
from worker.text.questions import asks, split_questions
from worker.understanding.builtin.scope import known_words
from worker.understanding.facts import Kind
from worker.understanding.floor import Floor
from worker.understanding.marking import ORDER, Marked, mentions
from worker.understanding.message import Message
from worker.understanding.reading import Ask

Chances = Mapping[Kind, float]

# How likely a kind must be before a reply goes out on the strength of it.
_SURE: Chances = {"how_to": 0.5, "account": 0.75, "feature": 0.8, "order_status": 0.65, "refund_status": 0.5}
_SURE_WITHOUT_RECORDS = 0.9
_SURE_OF_A_NAMED_ORDER = 0.5
_SECOND_ASK = 0.6
_MAY_ASK_AFTER_IT = 0.3
_MAY_ASK_HOW = 0.1
"""`other` is where the classifier puts what is strange to it, such as a question in a trade's jargon."""
_STATUSES: tuple[Kind, ...] = ("refund_status", "order_status", "delivery_trouble")
_NEEDS_ITS_OWN_ANSWER: tuple[Kind, ...] = (*_STATUSES, "account", "action", "refund", "not_helped")


def asks_in(floor: Floor, message: Message, encoder: Encoder | None) -> list[Ask]:
    """For a message that neither makes a plain request for money back nor answers an offer."""
    marked = floor.marked
    awaited = next((kind for kind in _STATUSES if kind == message.context.waiting_for), None)
    if awaited and mentions(ORDER, marked.own):
        return [Ask(awaited, " ".join(sentence.written for sentence in marked.own))]
    subject = " ".join(sentence.written for sentence in marked.subject)
    groups = split_questions(subject, [sentence.written for sentence in marked.body], encoder)
    found = []
    for words in groups:
        in_group = [_chances(line, floor) for line in words.splitlines()]
        strongest = max(in_group, key=lambda chances: max(chances.values(), default=0))
        stands_apart = len(groups) > 1 and max(strongest.values(), default=0) >= _SECOND_ASK
        found.append(_ask(words, strongest if stands_apart else floor.meaning.kinds, floor))
    for sentence in marked.body:
        second = _ask(sentence.written, chances := _chances(sentence.written, floor), floor)
        is_new = second.kind in _NEEDS_ITS_OWN_ANSWER and all(ask.kind != second.kind for ask in found)
        if is_new and chances[second.kind] >= _SECOND_ASK and not _says_what_is_late(second, found):
            found.append(second)
        elif says("requests.cancels", sentence.text) and all(ask.kind != "action" for ask in found):
            found.append(Ask("action", sentence.written))
    checked = [_against_records(ask, floor, message) for ask in found]
    return [ask for ask in checked if ask.kind != "other" or not floor.facts.risks]


def asks_beside(rest: Sequence[Marked], floor: Floor) -> Iterator[Ask]:
    """Beside a request or a yes, a sentence is taken for its reason unless it asks for something."""
    for part in rest:
        chances = _chances(part.written, floor)
        ask = _ask(part.written, chances, floor)
        if says("stance.remark", part.text) or known_words(part).is_whole:
            continue
        if part.is_cut:  # the scores are those of the whole sentence
            yield Ask("how_to" if "?" in part.text else "action", part.written, sure=False)
        elif "?" in part.text or _opens_new_matter(part):
            is_about_refund = ask.kind in ("refund", "refund_status")
            if not (is_about_refund or phrases("questions.plea").search(part.text)):
                yield ask
        elif floor.facts.stance in ("withdraw", "decline") and chances.get(ask.kind, 0) >= _SECOND_ASK:
            yield from [] if ask.kind in ("refund", "thanks") else [replace(ask, sure=False)]
        elif ask.kind == "action" and (floor.facts.stance == "confirm" or asks(part.text)):
            yield ask  # and not for "We no longer need the seats", which is only a reason


def _says_what_is_late(second: Ask, found: Sequence[Ask]) -> bool:
    """ "It has not arrived" belongs to the question before it, be that about a parcel or a refund."""
    states_it = second.kind in ("order_status", "refund_status") and "?" not in second.quote
    return states_it and any(ask.kind in _STATUSES for ask in found)


def _opens_new_matter(part: Marked) -> bool:
    return bool(phrases("questions.another").search(part.text))


def _chances(words: str, floor: Floor) -> Chances:
    """The classifier cuts a long sentence up and leaves a greeting on, so the texts need only overlap."""
    alike = (each for each in floor.meaning.sentences if words in each.text or each.text in words)
    return max(alike, key=lambda each: len(each.text), default=floor.meaning).kinds


def _ask(words: str, chances: Chances, floor: Floor) -> Ask:
    if not floor.meaning.kinds:  # a language that the classifier has not learned
        asks_how = phrases("questions.how_to").search(words) and not floor.facts.wanted_back
        return Ask("refund" if floor.facts.wanted_back else "how_to" if asks_how else "other", words)
    if not chances:
        return Ask("other", words)
    if "?" in words and not phrases("search.request").search(words):
        # "Can we switch to yearly billing?" asks nobody to do it yet.
        chances = {**chances, "how_to": chances.get("how_to", 0) + chances.get("action", 0), "action": 0}
    kind = max(chances, key=chances.__getitem__)
    if kind == "other" and chances.get("how_to", 0) >= _MAY_ASK_HOW and not floor.facts.risks:
        return Ask("how_to", words)
    matters = floor.meaning.matters if kind == "account" else {}
    matter = max(matters, key=matters.__getitem__, default=None)
    return Ask(kind, words, chances[kind] >= _SURE.get(kind, 0), matter)


def _against_records(ask: Ask, floor: Floor, message: Message) -> Ask:
    """Talk of parcels and refunds is often about the customer's own customers, so it needs a record."""
    facts, context = floor.facts, message.context
    is_torn = ask.kind == "how_to" and not ask.sure and context.is_about_refund
    if is_torn and floor.meaning.kinds.get("refund_status", 0) >= _MAY_ASK_AFTER_IT:
        return replace(ask, kind="refund_status", sure=True)
    if ask.kind not in _STATUSES:
        return ask
    if facts.order_ids and floor.meaning.kinds.get(ask.kind, 0) >= _SURE_OF_A_NAMED_ORDER:
        return replace(ask, sure=True)
    has_record = any(order.ships or ask.kind == "refund_status" for order in message.orders)
    has_record |= message.orders_unread
    is_theirs = has_record or facts.order_ids or facts.unknown_orders or context.is_about_refund
    is_plain = floor.meaning.kinds.get(ask.kind, 0) >= _SURE_WITHOUT_RECORDS
    return ask if (ask.sure and is_theirs) or is_plain else replace(ask, kind="other")
