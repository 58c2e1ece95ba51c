"""The floor's sign that money is wanted back, and how much a message could mean by it."""

from worker.text.phrase_matching import says
from worker.understanding.facts import NamedItem, RefundRequest
from worker.understanding.marked_message import MarkedMessage
from worker.understanding.marking import AMOUNT, ITEM, mentions, other_order_ids, own_order_ids, totalling
from worker.understanding.meaning import Meaning
from worker.understanding.message import Message

_LIKELY = 0.5


def wanted_back(marked: MarkedMessage, meaning: Meaning, message: Message) -> RefundRequest | None:
    """All the sums that it names, else all the items, else the whole order. None if there is no sign."""
    # The heads score neither a forward nor a language that they have not learned.
    unscored = [*marked.quoted, *([] if meaning.kinds else marked.own)]
    in_words = [
        sentence
        for sentence in unscored
        if says("requests.money_back", sentence.text) and (sentence.mentions or sentence in marked.own)
    ]
    if not (meaning.wants_refund or meaning.kinds.get("refund", 0) >= _LIKELY or in_words):
        return None
    sentences = [*marked.own, *(sentence for sentence in in_words if sentence in marked.quoted)]
    figures = [mention.figure for mention in mentions(AMOUNT, sentences) if mention.figure]
    # A sum that is an order's total only says which order is meant.
    sums = [figure for figure in dict.fromkeys(figures) if not totalling(figure, message.orders)]
    items: dict[NamedItem, None] = {item: None for m in mentions(ITEM, sentences) for item in m.items}
    return RefundRequest(
        order_ids=own_order_ids(marked.naming_orders),
        unknown_orders=len(other_order_ids(marked.naming_orders)),
        scope="amount" if sums else "items" if items else "unstated",
        sure=False,
        items=() if sums else tuple(items),
        figures=tuple(figure.asked() for figure in sums) or tuple(figures),
    )
