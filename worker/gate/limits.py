"""Whether a refund needs a person because of its size."""

from collections.abc import Sequence

from infra.contracts.money import format_money
from infra.store.ledger import LedgerRow
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.refunds.totals import Sum, passes, unreviewed


def check_limits(
    case: Case,
    ruling: Ruling,
    stake: Sequence[Sum],
    taken: Sequence[Sum],
    apart_from: Sequence[LedgerRow] = (),
) -> None:
    """`taken` is what the orders already have refunded or open. `apart_from` are the rows being decided."""
    rules = case.policy.rules
    ruling.cite(case.policy.clause("limits"))
    if unlimited := sorted({currency for currency, _ in stake} - rules.approval_limit.keys()):
        ruling.hold(
            "refund", "currency_without_limit", f"The policy sets no limit for {', '.join(unlimited)}."
        )
    decided = {row.id for row in apart_from}
    others = (row for row in case.situation.ledger if row.id not in decided)
    recent = unreviewed(others, rules, case.situation.now)
    # Earlier refunds count, or two requests for 150 would pass a limit of 200.
    if passes([*stake, *taken], rules.approval_limit):
        earlier = f", on top of {_listed(taken)} already refunded or open" if any(n for _, n in taken) else ""
        note = f"Up to {_listed(stake)} is at stake{earlier}. That is above the approval limit."
        ruling.hold("refund", "refund_over_limit", note)
    elif passes([*stake, *recent], rules.unreviewed_limit):
        note = f"This takes the customer's unreviewed refunds above the {rules.unreviewed_days}-day limit."
        ruling.hold("refund", "refund_over_limit", note)


def _listed(sums: Sequence[Sum]) -> str:
    totals: dict[str, int] = {}
    for currency, amount in sums:
        totals[currency] = totals.get(currency, 0) + amount
    return " and ".join(format_money(amount, currency) for currency, amount in totals.items())
