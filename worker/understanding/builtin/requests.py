"""Finds a plain request for money back, or a plain answer to our question about one.

It is sure only of a sentence whose every word it knows, in a message that says nothing else to change it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from infra.contracts import Order
from worker.languages import language_file
from worker.text.phrase_matching import UNKNOWN, says, wording
from worker.understanding.builtin.scope import Known, known_words, read_number, read_scope
from worker.understanding.context import ThreadContext
from worker.understanding.facts import Figure, RefundRequest
from worker.understanding.floor import Floor
from worker.understanding.marking import ITEM, ORDER, Marked, mentions, totalling
from worker.understanding.message import Message
from worker.understanding.open_request import completed

_DESCRIBES_ONLY = {"pause", "and", ORDER}


@dataclass(frozen=True)
class Found:
    request: RefundRequest
    words: str
    rest: Sequence[Marked]
    """The sentences that are no part of it."""
    cancels: bool = False
    is_for_staff: bool = False
    """It comes with a condition or a way of paying, which no question of ours could settle."""


def read_request(floor: Floor, message: Message) -> Found | None:
    marked, context, stance = floor.marked, message.context, floor.facts.stance
    if stance not in ("none", "confirm") or not language_file(floor.facts.language, "requests").get(
        "neutral"
    ):
        return None
    # A subject only names the request that an answer is about.
    sentences = marked.body if stance == "confirm" and context.is_about_refund else marked.own
    pieces = {sentence: _pieces(sentence, floor.facts.language) for sentence in sentences}
    known = {piece: known_words(piece) for each in pieces.values() for piece in each}
    asking = _asking(list(known.values()), floor, context)
    if not asking:
        return _without_a_sentence(floor, message)
    others = [piece for piece, words in known.items() if words not in asking]
    orders = message.orders if floor.facts.order_ids else context.its_orders(message.orders)
    request = read_scope(asking, [*others, *marked.quoted], orders, context.is_about_refund)
    said = [part for part in others if part not in marked.subject or not _is_title(part)]
    more = _other_sums(request, asking, others, orders)
    if more or not (marked.is_complete and all(_changes_nothing(part, request, orders) for part in said)):
        figures = (*request.figures, *(each.asked() if request.scope == "amount" else each for each in more))
        request = request.model_copy(update={"sure": False, "figures": figures})
    is_bare = marked.is_complete and all(known[part].is_whole for part in said)
    may_be_part = not is_bare and _may_be_part(request, asking, said)
    request = request.model_copy(update={"may_dispute": not is_bare, "may_be_part": may_be_part})
    used = [sentence for sentence, each in pieces.items() if any(known[piece] in asking for piece in each)]
    unused = floor.answer.rest if stance == "confirm" else marked.body
    return Found(
        completed(context, request),
        " ".join(sentence.written for sentence in used),
        [part for part in unused if part not in used],
        cancels=any(says("requests.cancels", part.text.strip()) for part in said),
        is_for_staff=any(says("requests.for_staff", part.text) for part in said),
    )


def _may_be_part(request: RefundRequest, asking: Sequence[Known], said: Sequence[Marked]) -> bool:
    """Unknown words may say who left or what was dropped, so all of a subscription must be asked for."""
    if any(says("requests.part_of_plan", part.text) for part in said):
        return True
    names_invoice = any({ORDER, "order", "whole", "latest"} & set(each.in_order) for each in asking)
    ends_it = any(says("requests.ends", part.text) for part in said)
    return not (ends_it or (names_invoice and request.scope != "unused"))


def _is_title(subject: Marked) -> bool:
    """As "Refund request" is, which adds nothing to the request below it."""
    return says("requests.money_back", subject.text) and not known_words(subject).kinds & {ITEM, "shipping"}


def _pieces(sentence: Marked, language: str) -> list[Marked]:
    """A sentence, cut where a reason or a further request starts or ends."""
    joints = [found.span() for found in wording("requests.joint", (language,)).finditer(sentence.text)]
    if not joints:
        return [sentence]
    starts, ends = [0, *(end for _, end in joints)], [*(start for start, _ in joints), None]
    return [sentence.cut(start, end) for start, end in zip(starts, ends, strict=True)]


def _asking(pieces: Sequence[Known], floor: Floor, context: ThreadContext) -> list[Known]:
    """The pieces that ask for money back, or else those that complete or change the thread's request."""
    subject = [each for each in pieces if each.words in floor.marked.subject]
    body = [each for each in pieces if each not in subject]
    in_subject, in_body = ([each for each in part if each.asks_for_money] for part in (subject, body))
    if floor.facts.stance == "confirm" and context.is_about_refund:
        in_body = [each for each in in_body if each.names_something and context.waiting_for == "refund"]
    if any(each.names_something for each in in_body):
        return in_body
    # The subject "Refund" is a request by itself, but only a title above a question or other talk of one.
    is_title = any("?" in each.words.text or says("requests.money_back", each.words.text) for each in body)
    if in_body or (in_subject and not is_title):
        return [*in_subject, *in_body]

    answers = [each for each in body if each.is_whole and each.names_something]
    changes = any(each.kinds & {"more", "instead", "only"} for each in answers)
    narrows = (
        floor.facts.stance == "none"
        and context.request is not None
        and all(each.is_whole and "?" not in each.words.text for each in body)
        and any(each.kinds - _DESCRIBES_ONLY for each in answers)
    )
    names_order = any(ORDER in each.kinds for each in answers)
    was_asked = context.request is not None and (
        context.waiting_for == "refund" or (names_order and not context.request.order_ids)
    )
    return answers if was_asked or narrows or (changes and context.is_about_refund) else []


def _without_a_sentence(floor: Floor, message: Message) -> Found | None:
    """What still belongs to the refund, though no sentence of it is known whole."""
    facts, context, body = floor.facts, message.context, floor.marked.body
    words, earlier = " ".join(sentence.written for sentence in body), context.request
    unclear = RefundRequest(
        order_ids=facts.order_ids,
        unknown_orders=facts.unknown_orders,
        scope="unclear",
        sure=False,
        may_dispute=True,
        figures=tuple(figure.asked() for figure in facts.figures),
    )
    if earlier and context.waiting_for == "proof":
        return Found(earlier, words, [])
    if earlier and context.waiting_for == "refund":
        if len(body) == 1 and (number := read_number(body[0], earlier, message.orders)):
            return Found(completed(context, number), words, [])
        if any(sentence.mentions for sentence in body):
            return Found(completed(context, unclear), words, [])
    if earlier and not earlier.sure and facts.stance == "none" and len(facts.figures) == 1:
        return Found(completed(context, unclear.model_copy(update={"scope": "amount"})), words, [])
    if earlier and facts.stance == "confirm":
        offered = {(item.order_id, item.line) for item in earlier.items}
        named = ({(item.order_id, item.line) for item in m.items} for m in mentions(ITEM, body))
        adds_one = earlier.scope == "items" and any(lines.isdisjoint(offered) for lines in named)
        return Found(completed(context, unclear), words, []) if adds_one else None
    demands = [sentence for sentence in body if known_words(sentence).starts_as_request]
    if not demands or (floor.meaning.kinds and not facts.wanted_back):
        return None
    first = known_words(demands[0])
    scope = "amount" if first.starts_with_sum else "unclear"
    adds = "more" in first.in_order[: first.in_order.index(UNKNOWN)] if not first.is_whole else False
    unclear = unclear.model_copy(update={"scope": scope, "relation": "addition" if adds else "none"})
    return Found(
        completed(context, unclear),
        " ".join(sentence.written for sentence in demands),
        [sentence for sentence in body if sentence not in demands],
        is_for_staff=any(says("requests.for_staff", sentence.text) for sentence in body),
    )


def _other_sums(
    request: RefundRequest, asking: Sequence[Known], others: Sequence[Marked], orders: Sequence[Order]
) -> list[Figure]:
    """Those that neither say what the order cost, nor repeat the request's own sum in another sentence."""
    meant = [order for order in orders if order.order_id in request.order_ids] or orders
    own_sentences = {each.words.written for each in asking}
    return [
        figure
        for part in others
        for figure in filter(None, (mention.figure for mention in part.mentions))
        if (request.scope == "amount" and part.written in own_sentences)
        or not (totalling(figure, meant) or figure.asked() in request.figures)
    ]


def _changes_nothing(part: Marked, request: RefundRequest, orders: Sequence[Order]) -> bool:
    """Whether words outside the request name no other item or period, and take nothing back."""
    meant = [order for order in orders if order.order_id in request.order_ids] or orders
    if says("requests.qualifies", part.text):
        return False
    if request.scope == "amount":
        return True
    wanted = {(item.order_id, item.line) for item in request.items if item.role == "returned"}
    wanted |= {(o.order_id, 0) for o in meant if sum(item.quantity for item in o.items) == 1}
    if any(wanted.isdisjoint((i.order_id, i.line) for i in m.items) for m in mentions(ITEM, [part])):
        return False
    return request.scope not in ("unstated", "whole") or not says("requests.part_of_it", part.text)
