"""The sums above which a refund needs a reviewer. They are checked at the request, and again at the yes."""

from collections.abc import Iterator, Sequence

from infra.contracts.money import format_money
from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.actions.stored_facts import Records
from worker.refunds.totals import Sum, passes, unreviewed


def passed_limits(
    records: Records, stake: Sequence[Sum], taken: Sequence[Sum], apart_from: Sequence[LedgerRow] = ()
) -> Iterator[Hold]:
    """`taken` is what the orders already have refunded or open. `apart_from` are the rows being decided."""
    rules = records.policy.rules
    if unlimited := sorted({currency for currency, _ in stake} - rules.approval_limit.keys()):
        yield Hold(
            "refund", "currency_without_limit", f"The policy sets no limit for {', '.join(unlimited)}."
        )
    decided = {row.id for row in apart_from}
    recent = unreviewed(
        (row for row in records.stored.ledger if row.id not in decided), rules, records.stored.now
    )
    # Earlier refunds count, or two requests for 150 would pass a limit of 200.
    if passes([*stake, *taken], rules.approval_limit):
        earlier = f", on top of {_listed(taken)} already refunded or open" if any(n for _, n in taken) else ""
        note = f"Up to {_listed(stake)} is at stake{earlier}. That is above the approval limit."
        yield Hold("refund", "refund_over_limit", note)
    elif passes([*stake, *recent], rules.unreviewed_limit):
        note = f"This takes the customer's unreviewed refunds above the {rules.unreviewed_days}-day limit."
        yield Hold("refund", "refund_over_limit", note)


def _listed(sums: Sequence[Sum]) -> str:
    totals: dict[str, int] = {}
    for currency, amount in sums:
        totals[currency] = totals.get(currency, 0) + amount
    return " and ".join(format_money(amount, currency) for currency, amount in totals.items())
