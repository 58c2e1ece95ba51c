"""Puts templates, clauses and records into words. Nothing that a customer or a model wrote gets in."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from infra.contracts import ApprovalKind, Order
from infra.store.ledger import LedgerRow
from worker.policy.model import Anchor, Policy


@dataclass(frozen=True)
class ReplyRenderer:
    policy: Policy
    language: str

    def say(self, template: str, **values: object) -> str:
        return self.policy.say(self.language, template, **values)

    def clause(self, anchor: Anchor) -> str:
        return self.policy.clause(anchor).text[self.language]

    def letter(self, paragraphs: Iterable[str]) -> str:
        return "\n\n".join((self.say("greeting"), *dict.fromkeys(paragraphs), self.say("sign_off")))

    def holding(self, kinds: Iterable[ApprovalKind]) -> str:
        kind = min(kinds, key=("security", "refund", "handover").index)
        return self.letter([self.say(f"holding_{kind}")])

    def date(self, moment: datetime | None) -> str:
        if moment is None:
            return ""
        if self.language == "zh":
            return f"{moment.year}年{moment.month}月{moment.day}日"
        return f"{moment.day} {moment:%B %Y}"

    def listed(self, names: Iterable[str]) -> str:
        return ("、" if self.language == "zh" else ", ").join(names)

    def about(self, template: str, row: LedgerRow, **values: object) -> str:
        return self.say(template, order_id=row.order_id, amount=row.money, refund_id=row.refund_id, **values)

    def order_status(self, order: Order) -> str:
        if order.status == "paid" and order.plan and not (order.items or order.tracking or order.expected_at):
            return self.say("order_plan", order_id=order.order_id, plan=order.plan)
        sentences = [self.say(f"order_{order.status}", order_id=order.order_id)]
        if order.status == "delivered" and order.delivered_at:
            sentences.append(self.say("order_delivered_on", date=self.date(order.delivered_at)))
        if order.status != "cancelled" and order.tracking:
            sentences.append(self.say("order_tracking", tracking=order.tracking))
        if order.status in ("paid", "shipped") and order.expected_at:
            sentences.append(self.say("order_expected", date=self.date(order.expected_at)))
        return ("" if self.language == "zh" else " ").join(sentences)

    def refund_status(self, row: LedgerRow) -> list[str]:
        if row.state in ("quoted", "approved"):
            return [
                self.about("status_offered", row),
                self.say("confirm_request", expires=self.date(row.expires_at)),
            ]
        if row.state in ("requested", "paid"):
            when = self.date(row.paid_at or row.requested_at)
            return [self.about(f"status_{row.state}", row, date=when), self.clause("refund-timing")]
        return [
            self.about(
                "status_awaiting_approval" if row.state == "awaiting_approval" else "status_closed", row
            )
        ]

    def call_to_confirm(self, order: Order, row: LedgerRow) -> list[str]:
        paragraphs = []
        if order.points and (order.points.spent or order.points.earned):
            points = row.model_dump(include={"points_returned", "points_revoked"})
            totals = {"points_spent": order.points.spent, "points_earned": order.points.earned}
            paragraphs += [self.clause("points"), self.say("quote_points", **points, **totals)]
        return [*paragraphs, self.say("confirm_request", expires=self.date(row.expires_at))]
