"""The first step: the floor, and the built-in model's reading, which stands until an LLM gives one."""

from collections.abc import Sequence
from pathlib import Path

from worker.policy.model import Policy
from worker.text.encoder import Encoder, load_encoder
from worker.text.mail.own_words import Separated, separate
from worker.text.mail.sender_names import first_name_of
from worker.understanding.builtin.whole_message import read_builtin
from worker.understanding.classifier import Classifier, load_classifier
from worker.understanding.floor import read_floor
from worker.understanding.marking import other_order_ids
from worker.understanding.message import Message, Understanding
from worker.understanding.team_topics import find_topics


class Reader:
    def __init__(self, classifier: Classifier, encoder: Encoder | None) -> None:
        self.classifier = classifier
        self.encoder = encoder

    def understand(self, message: Message, policy: Policy) -> Understanding:
        """Read a message once, for every later step."""
        parts = _separated(message, message.earlier, policy)
        if parts.quoted and (all_said := message.all_said()):  # it may quote something older
            parts = _separated(message, all_said, policy)
        floor = read_floor(message, parts, self.classifier)
        reading, request = read_builtin(floor, message, self.encoder)
        kinds = {ask.kind for ask in reading.asks}
        found = {
            **find_topics(parts.own_words, policy.routing, self.encoder),
            # A request that is recognised whole shows what is at stake, whatever an LLM makes of it.
            "wanted_back": request or floor.facts.wanted_back,
            "money_ask": next((kind for kind in ("refund", "refund_status") if kind in kinds), None),
            "expects_refund": bool(floor.facts.order_ids)
            and any(ask.kind == "refund_status" and ask.sure for ask in reading.asks),
        }
        return Understanding(
            floor.facts.model_copy(update=found),
            reading,
            floor.may_be,
            message.context,
            own_words=parts.own_words,
            is_bare_yes=floor.facts.stance == "confirm" and not (floor.answer.rest or floor.marked.subject),
            floor_words=floor.risk_words,
            order_mentions=(*floor.facts.order_ids, *other_order_ids(floor.marked.naming_orders)),
            first_name=parts.first_name or _unsigned_name(message, parts),
            degraded=self.classifier.degraded,
        )


def _separated(message: Message, known: Sequence[str], policy: Policy) -> Separated:
    return separate(message.subject, message.body, known, policy.boilerplate, not known, policy.own_words)


def _unsigned_name(message: Message, parts: Separated) -> str | None:
    """How they signed earlier in the thread, or else the From line's name."""
    if parts.signature:
        return None
    return message.context.first_name or first_name_of(message.arrival.sender_name, message.sender)


def load_reader(encoder_source: str | None = None, weights: Path | None = None) -> Reader:
    encoder = load_encoder(encoder_source)
    return Reader(load_classifier(encoder, weights), encoder)
