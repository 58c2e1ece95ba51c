"""An offer on its way to the customer: its deadline starts when they are told, and its words may change."""

import re
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from infra.contracts import RefundSummary
from infra.contracts.money import to_minor
from infra.letters import Letter
from infra.store.ledger import OFFERED, LedgerRow, load_row
from infra.store.offers import is_lapsed_grant, overtaken, states_amount
from infra.store.records import Settlement
from worker.replies import records
from worker.replies.parts import Template
from worker.replies.renderer import ReplyRenderer

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_ASKS_OR_COUNTS = re.compile(r"[?？\d]")


def frame_of(renderer: ReplyRenderer) -> Letter:
    greeting, _, sign_off = renderer.framed("\0").partition("\0")
    return Letter(greeting.strip(), (), sign_off.strip())


def renewed(connection: Connection, row: LedgerRow, renderer: ReplyRenderer, now: datetime) -> LedgerRow:
    """A grant with its whole time to run from now. Any other row, or one that was overtaken, is as it is."""
    row = row.as_of(now)
    if row.state == "approved" or (is_lapsed_grant(row) and not overtaken(connection, row)):
        return row.to("approved", now, expires_at=now + timedelta(days=renderer.policy.rules.quote_days))
    return row


def with_deadline(text: str, row: LedgerRow, renderer: ReplyRenderer) -> str:
    """The text, with the row's deadline wherever the policy's words ask for a yes."""
    call = renderer.say("confirm_request", expires=row.expires_at)
    return _call_to_confirm(renderer).sub(lambda _: call, text)


def as_of_now(
    connection: Connection, settlement: Settlement, renderer: ReplyRenderer, now: datetime
) -> tuple[Settlement, LedgerRow | None]:
    """What a verdict has to say now that its offer may have moved on, and that offer's row if it stands."""
    stored = load_row(connection, settlement.offer[0]) if settlement.offer else None
    if stored is None or settlement.offer is None:
        return settlement, None
    row, amount = renewed(connection, stored, renderer, now), settlement.offer[1]
    if row.state in OFFERED and row.amount == amount:
        return settlement.model_copy(update={"text": with_deadline(settlement.text, row, renderer)}), row
    own_words = settlement.text.split("\n\n") if settlement.origin == "reviewer" else []
    kept = [
        paragraph
        for paragraph in own_words
        if not (
            states_amount(paragraph, amount, row.currency) or _call_to_confirm(renderer).search(paragraph)
        )
    ]
    withdrawn = row.state == "withdrawn"
    news = [Template("refund_withdrawn")] if withdrawn else records.refund_status(row, renderer.policy)
    letter = Letter.read("\n\n".join(kept), frame_of(renderer))
    text = str(replace(letter, body=(*letter.body, renderer.body(news))))
    still_offered = row.state in OFFERED
    changes = {
        "text": text,
        "refund": row.summary(),
        "offer": (row.id, row.amount) if still_offered else None,
    }
    # Nobody has read these words, so they wait as a draft.
    return settlement.model_copy(update={**changes, "send": False}), row if still_offered else None


def keeps_offer(drafted: str, edited: str, refund: RefundSummary, renderer: ReplyRenderer) -> bool:
    """Whether an edit kept the offer's sentences, and added no question or figure that a yes could mean."""
    before, after = _sentences(drafted), _sentences(edited)
    amount = to_minor(refund.amount, refund.currency)
    offer = {each for each in before if states_amount(each, amount, refund.currency)}
    offer |= {each for call in _call_to_confirm(renderer).findall(drafted) for each in _sentences(call)}
    return offer <= after and not any(map(_ASKS_OR_COUNTS.search, after - before))


def _sentences(text: str) -> set[str]:
    return {" ".join(sentence.split()) for sentence in _SENTENCE_END.split(text)} - {""}


def _call_to_confirm(renderer: ReplyRenderer) -> re.Pattern[str]:
    """The policy's request for a yes, with any date."""
    around_the_date = renderer.say("confirm_request", expires="\0").split("\0")
    return re.compile(
        r"[^\n]{0,40}?".join(map(re.escape, around_the_date)) + ("" if around_the_date[-1] else r"[^\n]*")
    )
