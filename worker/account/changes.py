"""What differs between two invoices, and whether that explains their amounts."""

from collections.abc import Sequence
from dataclasses import dataclass

from worker.account.invoices import Invoice
from worker.account.sentences import amount, identity, money, named, say
from worker.replies.parts import Template


@dataclass(frozen=True)
class Change:
    old: Invoice
    new: Invoice

    @property
    def same_amount(self) -> bool:
        return money(self.old, self.old.amount) == money(self.new, self.new.amount)

    @property
    def differences(self) -> list[Template]:
        """Only what both invoices state."""
        old, new = self.old.period, self.new.period
        found = []
        if self._plan_changed:
            found.append(say("plan_changed", old=self.old.order.plan, new=self.new.order.plan))
        if old and new and old.seats and new.seats and old.seats != new.seats:
            found.append(say("seats_changed", old=old.seats, new=new.seats))
        if old and new and {old.interval, new.interval} == {"monthly", "yearly"}:
            found.append(say(f"now_{new.interval}"))
        return found

    @property
    def unexplained(self) -> str | None:
        """A note for the reviewer."""
        if self.same_amount or self._is_explained():
            return None
        return f"The records do not explain why {self.new.number} differs in amount from {self.old.number}."

    def sentences(self, among: Sequence[Invoice]) -> list[Template]:
        old, new, differences = self.old, self.new, self.differences
        if old.order.currency != new.order.currency:
            return [*amount(old, among), *amount(new, among)]
        values = {"invoice": named(new, among), "amount": money(new, new.amount), **identity(old)}
        if self.same_amount:
            rest = say("changes", changes=differences) if differences else say("no_change")
            return [say("same", new, old, **values), rest]
        direction = "up" if new.amount > old.amount else "down"
        values["earlier"] = money(old, old.amount)
        if not self.unexplained:
            return [say(direction, new, old, because=say("because", changes=differences), **values)]
        rest_known = [say("changes", changes=differences)] if differences else []
        return [say(direction, new, old, because="", **values), *rest_known]

    @property
    def _plan_changed(self) -> bool:
        old, new = self.old.order.plan, self.new.order.plan
        return bool(old and new and old.casefold() != new.casefold())

    def _is_explained(self) -> bool:
        before, after = self.old.order, self.new.order
        old, new = self.old.period, self.new.period
        if not self.differences or before.currency != after.currency or before.coupon != after.coupon:
            return False
        if not (self.old.amount and self.new.amount):
            return False  # a trial, or paid from credit
        if not (old and new):
            return self._plan_changed
        if "change" in (old.payment, new.payment) or not _comparable(self):
            return False  # one of them pays for part of a period
        if self._plan_changed:
            return True
        old_seats, new_seats = (old.seats, new.seats) if old.seats and new.seats else (1, 1)
        rise_per_seat = self.new.amount * old_seats - self.old.amount * new_seats
        if old.interval != new.interval:
            return (rise_per_seat > 0) == (new.interval == "yearly")
        return abs(rise_per_seat) <= (old_seats + new_seats) // 2  # tax is rounded on each invoice


def _comparable(change: Change) -> bool:
    """Whether both periods are whole ones: months, years, or some other length that they share."""
    periods = [period for period in (change.old.period, change.new.period) if period]
    days = [(period.period_end - period.period_start).days for period in periods]
    return all(period.interval != "other" for period in periods) or (
        periods[0].interval == periods[1].interval and abs(days[0] - days[1]) <= 3
    )
