"""How a request stands to the order's earlier refunds: it repeats one, takes its place, or comes on top."""

from datetime import timedelta

from infra.contracts import Order
from infra.store.ledger import OPEN, WITH_BILLING, LedgerRow
from worker.actions.holds import Hold
from worker.gate.findings import Findings
from worker.gate.input import GateInput
from worker.gate.status import tell_status
from worker.refunds.claim import Claim
from worker.understanding.facts import RefundRequest


def same_request(given: GateInput, request: RefundRequest, claim: Claim, order: Order) -> LedgerRow | None:
    """The open row that already stands for this request."""
    rows = [] if request.relation == "addition" else given.balance(order).rows
    alike = (row for row in rows if row.state in OPEN and _repeats(claim, row))

    def is_sure_enough(row: LedgerRow) -> bool:
        repeats_its_figure = row.approval_id and claim.purpose == "amount"
        return bool(not claim.unclear or row.state == "awaiting_approval" or repeats_its_figure)

    return next(filter(is_sure_enough, alike), None)


def replaced_rows(given: GateInput, request: RefundRequest, claim: Claim, order: Order) -> list[LedgerRow]:
    """This thread's rows that the request takes the place of. Any other still counts as open."""
    earlier, balance = given.context.request, given.balance(order)

    def gives_way(row: LedgerRow) -> bool:
        if row.order_id != order.order_id:
            return (
                request.relation == "other_order"
                and earlier is not None
                and row.order_id in earlier.order_ids
            )
        # "Yes, refund $160" to an offer of 150 is a correction too.
        if request.relation != "none" or given.facts.stance == "confirm":
            return request.relation != "addition"
        if row.state == "awaiting_approval":
            # An unclear request is held at its largest reading, until the customer puts a figure to it.
            gives_figure = claim.purpose == "amount" and earlier is not None and earlier.scope == "unclear"
            return gives_figure or (not claim.unclear and request.scope != "unstated")
        among_items = bool(row.items) and all(claim.items.get(key, 0) >= n for key, n in row.items.items())
        return row.state == "quoted" and (claim.everything or not balance.balance or among_items)

    return [row for row in (*given.live_offers, *given.rows_in_review) if gives_way(row)]


def check_second_refund(given: GateInput, request: RefundRequest, claim: Claim, order: Order) -> Findings:
    """Finds nothing if the order has no refund from us yet, or if this is unmistakably a further one.

    People who chase a refund ask for it again, so a mere repeat gets the status of the first.
    """
    ours = [row for row in given.balance(order).rows if row.state in WITH_BILLING]
    if not ours:
        return
    repeated = [row for row in ours if _repeats(claim, row)]
    particular = not (claim.unclear or claim.everything)
    is_further = request.relation == "addition" or (
        particular and request.relation != "correction" and not repeated
    )
    if is_further and (claim.items or not _may_correct(given, request, ours)):
        return
    # Banks are slow, so people also ask again for a refund that has just been paid.
    since = given.stored.now - timedelta(days=given.policy.rules.quote_days)
    under_way = [row for row in repeated or ours if row.paid_at is None or row.paid_at >= since]
    chases = request.relation == "none" and ((repeated and not claim.unclear) or request.scope == "unstated")
    if chases and under_way:
        yield from tell_status(given, under_way)
    elif not (repeated and claim.purpose in ("items", "shipping")) and given.balance(order).balance:
        note = f"We have already refunded {ours[-1].money} on {order.order_id}. Is this a further refund?"
        yield Hold("handover", "second_refund", note)


def _may_correct(given: GateInput, request: RefundRequest, ours: list[LedgerRow]) -> bool:
    """In a refund's own thread a new sum may correct it, and an LLM's word that it adds is not enough."""
    seen = given.facts.wanted_back
    if seen is None or seen == request or seen.relation == "addition":
        return False
    is_plain = seen.sure and seen.relation == "none"
    return not is_plain and any(row in given.thread_rows for row in ours)


def _repeats(claim: Claim, row: LedgerRow) -> bool:
    return claim.items == row.items if claim.items and row.items else claim.asked in (row.asked, row.amount)
