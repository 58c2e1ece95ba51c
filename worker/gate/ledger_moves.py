"""What a ticket's findings do to the refund ledger."""

from collections.abc import Sequence

from infra.contracts import ApprovalKind
from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.gate.findings import Finding, Review, Say, Stake, Withdrawal, all_of
from worker.gate.input import GateInput


def ledger_moves(
    given: GateInput,
    findings: Sequence[Finding],
    said: list[Say],
    holds: list[Hold],
    kinds: set[ApprovalKind],
) -> tuple[LedgerRow | None, Stake | None, list[LedgerRow]]:
    """The ticket's row and stake, and the rows to save. An offer that is not said is not saved."""
    now, stake = given.stored.now, next(reversed(all_of(Stake, findings)), None)
    reviews = all_of(Review, findings) if any(hold.kind == "refund" for hold in holds) else []
    rows = [*(review.row for review in reviews), *(say.refund for say in said if say.refund)]
    replaced = [row for each in (*(r.replaces for r in reviews), *(s.replaces for s in said)) for row in each]
    withdrawn = [row.to("withdrawn", now) for each in all_of(Withdrawal, findings) for row in each.rows]
    changed = [*withdrawn, *(row.to("withdrawn", now) for row in replaced), *rows]
    refund = next(iter(rows), stake and stake.row)

    touched = {row.id for row in changed}
    waiting = [row for row in given.rows_in_review if row.id not in touched]
    offers = [row for row in given.live_offers if row.id not in touched]
    opens_handover = kinds == {"handover"} and not (rows or given.stored.pending)
    if waiting and not rows:
        refund, stake = waiting[0], None  # a record keeps the row that it decides
    elif len(offers) == 1 and opens_handover and (stake is None or stake.order_id == offers[0].order_id):
        # A grant then rewrites the offer, where it would otherwise stand beside it.
        refund = offers[0]
        stake = stake or Stake(refund.order_id, refund.currency, refund.amount)
    if kinds and not said:
        # A grant does not run out while its customer cannot confirm it.
        changed += (row.but(expires_at=None) for row in offers if row.state == "approved")
    return (
        refund or next(iter(withdrawn), None),
        stake,
        [row for row in changed if row not in given.stored.ledger],
    )
