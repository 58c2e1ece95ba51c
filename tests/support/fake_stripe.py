"""What we call of Stripe's API, on loopback. A test holds its objects against the library's types."""

import hmac
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from tests.support.fake_subscriptions import DAY, FakeSubscriptions, StripeRefuses, page

KEY, WEBHOOK_SECRET = "rk_test_fake", "whsec_fake"


def refuse(*reasons, only=""):
    def before(method, path):
        if only in f"{method} {path}":
            raise StripeRefuses(*reasons)

    return before


def signed(event, secret=WEBHOOK_SECRET, age=0):
    """The body and the headers of a webhook delivery."""
    body, stamp = json.dumps(event), int(time.time()) - age
    digest = hmac.new(secret.encode(), f"{stamp}.{body}".encode(), "sha256").hexdigest()
    return {"content": body, "headers": {"Stripe-Signature": f"t={stamp},v1={digest}"}}


class FakeStripe(FakeSubscriptions):
    def __init__(self):
        self.lock = threading.RLock()
        self.reset()

    def reset(self, clock=time.time):
        self.clock = clock
        self.objects, self.keys, self.requests = {}, {}, []
        self.page_size, self.expands, self.searches = 100, True, True
        self.new_status = "succeeded"
        self.unsearchable = set()
        """Ids that the search has not caught up with."""
        self.before = self.after = lambda method, path: None
        """Called around each request. They may raise StripeRefuses, or ConnectionError to drop the line."""
        self._numbers, self._invoices = count(1), count(1)

    def settings(self, **more):
        return {"stripe_key": KEY, "stripe_url": self.url, **more}

    def add(self, prefix, kind, **fields):
        with self.lock:
            made = {"id": f"{prefix}_{next(self._numbers):04}", "object": kind, "created": int(self.clock())}
            made |= fields
            self.objects[made["id"]] = made
        return made

    def all(self, kind, **wanted):
        """Newest first, as Stripe lists them."""
        with self.lock:
            found = [one for one in reversed(self.objects.values()) if one["object"] == kind]
        return [one for one in found if all(one.get(name) == value for name, value in wanted.items())]

    def customer(self, email):
        return next(iter(self.all("customer", email=email)), None) or self.add("cus", "customer", email=email)

    def charge(self, email, amount, currency="usd", days_ago=5, **more):
        fields = {"amount": amount, "amount_captured": amount, "amount_refunded": 0, "currency": currency}
        fields |= {"status": "succeeded", "captured": True, "refunded": False, "disputed": False}
        fields |= {"customer": self.customer(email)["id"], "created": int(self.clock()) - days_ago * DAY}
        return self.add("ch", "charge", **fields | {"payment_intent": f"pi_{next(self._numbers)}"} | more)

    def invoice(self, email, amount, *charges, days_ago=5, days=365, reason="subscription_cycle", **more):
        start = int(self.clock()) - days_ago * DAY
        line = {"id": "il_1", "object": "line_item", "amount": amount, "quantity": 20}
        line |= {"description": "Team plan", "period": {"start": start, "end": start + days * DAY}}
        paid, due = sum(charge["amount"] for charge in charges), more.get("amount_due", amount)
        fields = {
            "customer": self.customer(email)["id"],
            "number": f"A1B2C3D4-{next(self._invoices):04}",
            "created": start,
            "currency": "usd",
            "status": "paid" if charges else "open",
            "status_transitions": {"paid_at": start if charges else None},
            "billing_reason": reason,
            "total": amount,
            "amount_due": amount,
            "amount_paid": paid,
            "amount_remaining": max(due - paid, 0),
            "amount_overpaid": max(paid - due, 0),
            "post_payment_credit_notes_amount": 0,
            "parent": {"type": "subscription_details", "subscription_details": {"subscription": "sub_1"}},
            "hosted_invoice_url": None,
            "invoice_pdf": None,
            "lines": page([line], "/v1/invoices/lines"),
        }
        invoice = self.add("in", "invoice", **fields | more)
        for charge in charges:
            payment = {"type": "payment_intent", "payment_intent": charge["payment_intent"]}
            self.add("inpay", "invoice_payment", invoice=invoice["id"], status="paid", payment=payment)
        return invoice

    def refund(self, charge, amount, **more):
        with self.lock:
            if charge["disputed"] and self.all("dispute", charge=charge["id"], is_charge_refundable=False):
                raise StripeRefuses(400, "charge_disputed")
            if not 0 < amount <= charge["amount_captured"] - charge["amount_refunded"]:
                raise StripeRefuses(400, "amount_too_large")
            charge["amount_refunded"] += amount
            fields = {"charge": charge["id"], "amount": amount, "currency": charge["currency"]}
            return self.add("re", "refund", **fields | {"status": self.new_status, "metadata": {}} | more)

    def fail(self, refund):
        refund |= {"status": "failed", "failure_reason": "expired_or_canceled_card"}
        self.objects[refund["charge"]]["amount_refunded"] -= refund["amount"]

    def dispute(self, charge, status="needs_response"):
        charge["disputed"] = True
        return self.add(
            "du", "dispute", charge=charge["id"], status=status, is_charge_refundable=status == "won"
        )

    def credit(self, invoice, amount, refund=None):
        invoice["post_payment_credit_notes_amount"] += amount
        refunds = [{"refund": refund["id"], "amount_refunded": amount}] if refund else []
        fields = {"invoice": invoice["id"], "number": "CN-1", "status": "issued", "currency": "usd"}
        fields |= {"customer": invoice["customer"], "post_payment_amount": amount, "refunds": refunds}
        return self.add("cn", "credit_note", **fields)

    def prorate(self, invoice, amount, on=None, named=True):
        """Credits unused time of an invoice: as a line `on` a later one, or else as a pending item."""
        period = {"start": int(self.clock()), "end": invoice["lines"]["data"][0]["period"]["end"]}
        credited = {"invoice": invoice["id"], "invoice_line_items": ["il_1"]}
        subscription = invoice["parent"]["subscription_details"]
        if on:
            details = {
                "proration": True,
                "proration_details": {"credited_items": credited if named else None},
            }
            parent = {
                "type": "subscription_item_details",
                "subscription_item_details": details | subscription,
            }
            on["lines"]["data"].append(
                on["lines"]["data"][0] | {"amount": -amount, "period": period, "parent": parent}
            )
            return
        items = {"type": "invoice_line_items", "invoice_line_item_details": credited} if named else None
        fields = {"customer": invoice["customer"], "amount": -amount, "period": period, "proration": True}
        fields |= {"parent": invoice["parent"], "proration_details": {"credited_items": items}}
        del self.add("ii", "invoiceitem", **fields)["created"]

    def answer(self, method, path, query, headers):
        if headers["Authorization"] != f"Bearer {KEY}":
            raise StripeRefuses(401)
        self.requests.append((method, path, query, headers["Stripe-Version"]))
        self.before(method, path)
        with self.lock:
            if path == "/v1/invoices/create_preview":
                found = self.preview(self._one(query["subscription"]), query)
            elif method == "DELETE":
                found = self.cancel(self._one(path.rpartition("/")[2]), query)
            elif method == "POST":
                found = self._once(path, query, headers["Idempotency-Key"])
            else:
                found = self._get(path, query)
            answer = json.dumps(found)
        self.after(method, path)
        return answer

    def _once(self, path, form, key):
        if key not in self.keys and path == "/v1/refunds":
            metadata = {name[9:-1]: value for name, value in form.items() if name.startswith("metadata[")}
            charge = self._one(form["charge"])
            made = self.refund(charge, int(form["amount"]), metadata=metadata, reason=form["reason"])
            self.keys[key] = form, made
        elif key not in self.keys:
            self.keys[key] = form, self.update(self._one(path.rpartition("/")[2]), form)
        if self.keys[key][0] != form:
            raise StripeRefuses(400, kind="idempotency_error")
        return self.keys[key][1]

    def _one(self, name):
        if name not in self.objects:
            raise StripeRefuses(404, "resource_missing")
        return self.objects[name]

    def _get(self, path, query):
        kinds, _, name = path.removeprefix("/v1/").partition("/")
        kind = kinds.removesuffix("s")
        if name == "search":
            found = [self._expanded(one, query) for one in self._search(kind, query["query"])]
            return page(found, path) | {"object": "search_result", "next_page": None}
        if name:
            return self._expanded(self._one(name), query)
        names = ("email", "customer", "charge", "invoice", "payment_intent")
        found = self.all(kind, **{name: query[name] for name in names if name in query})
        if kind == "subscription" and query.get("status") != "all":
            found = [one for one in found if one["status"] != "canceled"]
        if intent := query.get("payment[payment_intent]"):
            found = [one for one in found if one["payment"].get("payment_intent") == intent]
        if subscription := query.get("subscription"):
            found = [
                one for one in found if one["parent"]["subscription_details"]["subscription"] == subscription
            ]
        if until := query.get("created[lte]"):
            found = [one for one in found if one["created"] <= int(until)]
        if after := query.get("starting_after"):
            found = found[[one["id"] for one in found].index(after) + 1 :]
        size = min(int(query.get("limit", 10)), self.page_size)
        return page([self._expanded(one, query) for one in found[:size]], path, len(found) > size)

    def _search(self, kind, query):
        if not self.searches:
            raise StripeRefuses(400)
        wanted = [json.loads(value).lower() for value in re.findall(r'\w+:("(?:[^"\\]|\\.)*")', query)]
        found = [one for one in self.all(kind) if one["id"] not in self.unsearchable]
        if kind == "customer":
            return [one for one in found if wanted[0] in one["email"].lower()]
        return [one for one in found if one["number"].lower() in wanted]

    def _expanded(self, one, query):
        field = query.get("expand[0]", "").removeprefix("data.")
        if not (self.expands and field):
            return one
        kind = {"payments": "invoice_payment", "refunds": "refund"}[field]
        return one | {field: page(self.all(kind, **{one["object"]: one["id"]}), f"/v1/{kind}s")}

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        form = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        query = dict(parse_qsl(form or address.query))
        try:
            try:
                status, body = 200, self.server.fake.answer(self.command, address.path, query, self.headers)
            except StripeRefuses as refusal:
                status, body = refusal.status, json.dumps(refusal.body)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())
        except ConnectionError:
            pass

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass
