"""The columns that make a row a subscription's invoice."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import datetime, timedelta

from infra.tabular.cells import as_count, as_identifier
from infra.tabular.columns import Columns, name_key
from infra.tabular.dates import Dates

NAMES = {
    "payment": "payment kind, billing reason, invoice kind, invoice type, payment type, 付款类型",
    "interval": "billing interval, billing cycle, plan interval, billing frequency, 计费周期",
    "period_start": "billing period start, current period start, service start, period from, 周期开始",
    "period_end": "billing period end, current period end, service end, period to, 周期结束",
    "seats": "seat count, number of seats, licences, licenses, 席位数",
    "subscription_id": "",
}
COLUMNS = Columns(NAMES)
_PAYMENTS = {
    **dict.fromkeys(("first", "firstpayment", "new", "initial", "subscriptioncreate", "首次"), "first"),
    **dict.fromkeys(("renewal", "renew", "recurring", "subscriptioncycle", "续费"), "renewal"),
    **dict.fromkeys(("change", "upgrade", "proration", "subscriptionupdate", "变更"), "change"),
}
_MONTHS = {
    **dict.fromkeys(("monthly", "month", "月付"), 1),
    **dict.fromkeys(("yearly", "year", "annual", "annually", "年付"), 12),
}


def read_subscription(values: Mapping[str, object], dates: Dates) -> dict[str, object] | None:
    """None unless the row gives a period: its start, with its end or its interval."""
    fields = COLUMNS.pick(values)
    months = _MONTHS.get(name_key(str(fields.get("interval"))))
    if "period_start" not in fields or not (months or "period_end" in fields):
        return None
    start = dates.read("period_start", fields["period_start"])
    end = dates.read("period_end", fields["period_end"]) if "period_end" in fields else None
    for length in [months] if months else [1, 12]:
        next_start = _months_after(start, length)
        # "1 January to 31 December" names the period's last day.
        if end is None or end.date() + timedelta(days=1) == next_start.date():
            end = next_start
    assert end is not None
    interval = interval_of(start, end)
    return {
        "payment": payment_kind(fields.get("payment")),
        # Dates that belie the stated interval leave the invoice with no rule, and so to a person.
        "interval": interval if months in (None, _MONTHS.get(interval)) else "other",
        "period_start": start,
        "period_end": end,
        "seats": (as_count("seats", fields["seats"]) or None) if "seats" in fields else None,
        "subscription_id": as_identifier("subscription_id", fields.get("subscription_id")),
    }


def payment_kind(word: object) -> str:
    return _PAYMENTS.get(name_key(str(word)), "unknown")


def interval_of(start: datetime, end: datetime) -> str:
    days = (end.date() - start.date()).days
    return "monthly" if 28 <= days <= 31 else "yearly" if days in (365, 366) else "other"


def _months_after(moment: datetime, months: int) -> datetime:
    years, month = divmod(moment.month - 1 + months, 12)
    year = moment.year + years
    return moment.replace(year=year, month=month + 1, day=min(moment.day, monthrange(year, month + 1)[1]))
