"""The fake Stripe's subscriptions, with the traps that Stripe documents."""

import re

DAY = 86_400


class StripeRefuses(Exception):
    def __init__(self, status, code=None, kind="invalid_request_error"):
        self.status, self.body = status, {"error": {"type": kind, "code": code, "message": "Refused."}}


def page(entries, url, more=False):
    return {"object": "list", "data": entries, "has_more": more, "url": url}


class FakeSubscriptions:
    def subscription(self, email, name="Growth", price=42_00, seats=3, days_left=25, days=30, **more):
        recurring = {"interval": "month", "interval_count": 1}
        product = self.add("prod", "product", name=name)
        item = {"id": "si_1", "object": "subscription_item", "quantity": seats}
        item["current_period_end"] = int(self.clock()) + days_left * DAY
        item["current_period_start"] = item["current_period_end"] - days * DAY
        item["price"] = {
            "object": "price",
            "product": product["id"],
            "unit_amount": price,
            "recurring": recurring,
        }
        fields = {"customer": self.customer(email)["id"], "status": "active", "currency": "usd"}
        fields |= {"items": page([item], "/v1/subscription_items"), "cancel_at_period_end": False}
        fields |= dict.fromkeys(("cancel_at", "ended_at", "trial_end", "pause_collection", "schedule"))
        return self.add("sub", "subscription", **fields | {"pending_update": None} | more)

    def preview(self, subscription, form=None):
        if subscription["status"] == "canceled" or subscription["cancel_at_period_end"]:
            raise StripeRefuses(404, "invoice_upcoming_none")
        change = {re.sub(r"^subscription_details\[(\w+)]", r"\1", k): v for k, v in (form or {}).items()}
        items, prorations = self._changed(subscription, change)
        pending = self.all("invoiceitem", customer=subscription["customer"])
        lines = [_line(one["amount"], one["period"], True) for one in (*pending, *prorations)]
        for item in items:
            coming = {"start": item["current_period_end"], "end": item["current_period_end"] + 30 * DAY}
            lines.append(_line(item["quantity"] * item["price"]["unit_amount"], coming, False))
        fields = {"amount_due": sum(line["amount"] for line in lines), "currency": subscription["currency"]}
        return {"object": "invoice", "status": "draft", "lines": page(lines, "/v1/invoices/lines"), **fields}

    def update(self, subscription, form):
        if subscription["status"] == "canceled" or (
            subscription["schedule"] and "cancel_at_period_end" in form
        ):
            raise StripeRefuses(400)
        subscription["items"]["data"], prorations = self._changed(subscription, form)
        self._leave_pending(subscription, prorations)
        if "cancel_at_period_end" in form:
            subscription["cancel_at_period_end"] = form["cancel_at_period_end"].lower() == "true"
        if "trial_end" in form:
            subscription["trial_end"] = int(form["trial_end"])
        return subscription

    def cancel(self, subscription, form):
        if subscription["status"] == "canceled":
            raise StripeRefuses(404, "resource_missing")
        if form.get("prorate", "").lower() == "true":
            nothing = {"items[0][id]": "si_1", "items[0][quantity]": 0}
            self._leave_pending(subscription, self._changed(subscription, nothing)[1])
        details = {"comment": form.get("cancellation_details[comment]")}
        subscription |= {"status": "canceled", "ended_at": int(self.clock()), "cancellation_details": details}
        return subscription

    def _changed(self, subscription, form):
        """The items after a change of quantity, and its prorations."""
        first, *others = subscription["items"]["data"]
        if "items[0][quantity]" not in form:
            return [first, *others], []
        changed = first | {"quantity": int(form["items[0][quantity]"])}
        if form.get("items[0][id]") != first["id"]:
            return [first, *others, changed | {"id": "si_added"}], []
        start, end = first["current_period_start"], first["current_period_end"]
        since = int(form.get("proration_date", self.clock()))
        if not start <= since <= end:
            raise StripeRefuses(400)
        if subscription["status"] == "trialing" or form.get("proration_behavior") == "none":
            return [changed, *others], []
        price, period = first["price"]["unit_amount"], {"start": since, "end": end}
        sums = (
            round(n * price * (end - since) / (end - start))
            for n in (-first["quantity"], changed["quantity"])
        )
        return [changed, *others], [{"amount": amount, "period": period} for amount in sums]

    def _leave_pending(self, subscription, prorations):
        for fields in prorations:
            del self.add("ii", "invoiceitem", customer=subscription["customer"], proration=True, **fields)[
                "created"
            ]


def _line(amount, period, proration):
    parent = {"type": "subscription_item_details", "subscription_item_details": {"proration": proration}}
    return {"object": "line_item", "amount": amount, "period": period, "parent": parent}
