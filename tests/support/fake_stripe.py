"""What we call of Stripe's API, on loopback. A test holds its objects against the library's types."""

import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

KEY, WEBHOOK_SECRET = "rk_test_fake", "whsec_fake"
DAY = 86_400


class StripeRefuses(Exception):
    def __init__(self, status, code=None, kind="invalid_request_error"):
        self.status, self.body = status, {"error": {"type": kind, "code": code, "message": "Refused."}}


def signed(event, secret=WEBHOOK_SECRET, age=0):
    """The body and the headers of a webhook delivery."""
    body, stamp = json.dumps(event), int(time.time()) - age
    digest = hmac.new(secret.encode(), f"{stamp}.{body}".encode(), "sha256").hexdigest()
    return {"content": body, "headers": {"Stripe-Signature": f"t={stamp},v1={digest}"}}


def _page(entries, url, more=False):
    return {"object": "list", "data": entries, "has_more": more, "url": url}


class FakeStripe:
    def __init__(self):
        self.lock = threading.RLock()
        self.reset()

    def reset(self, clock=time.time):
        self.clock = clock
        self.objects, self.keys, self.requests = {}, {}, []
        self.page_size, self.expands, self.searches = 100, True, True
        self.new_status = "succeeded"
        self.before = self.after = lambda method, path: None
        """Called around each request. They may raise StripeRefuses, or ConnectionError to drop the line."""
        self._numbers = count(1)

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
        paid = sum(charge["amount"] for charge in charges)
        fields = {
            "customer": self.customer(email)["id"],
            "number": f"A1B2C3D4-{len(self.all('invoice')) + 1:04}",
            "created": start,
            "currency": "usd",
            "status": "paid" if charges else "open",
            "status_transitions": {"paid_at": start if charges else None},
            "billing_reason": reason,
            "total": amount,
            "amount_due": amount,
            "amount_paid": paid,
            "amount_remaining": max(amount - paid, 0),
            "post_payment_credit_notes_amount": 0,
            "parent": {"type": "subscription_details", "subscription_details": {"subscription": "sub_1"}},
            "hosted_invoice_url": None,
            "invoice_pdf": None,
            "lines": _page([line], "/v1/invoices/lines"),
        }
        invoice = self.add("in", "invoice", **fields | more)
        for charge in charges:
            payment = {"type": "payment_intent", "payment_intent": charge["payment_intent"]}
            self.add("inpay", "invoice_payment", invoice=invoice["id"], status="paid", payment=payment)
        return invoice

    def subscription(self, email, name="Growth", price=42_00, seats=3, days_left=25, **more):
        recurring = {"interval": "month", "interval_count": 1}
        product = self.add("prod", "product", name=name)
        item = {"id": "si_1", "object": "subscription_item", "quantity": seats}
        item["current_period_end"] = int(self.clock()) + days_left * DAY
        item["price"] = {
            "object": "price",
            "product": product["id"],
            "unit_amount": price,
            "recurring": recurring,
        }
        fields = {"customer": self.customer(email)["id"], "status": "active", "currency": "usd"}
        fields |= {"items": _page([item], "/v1/subscription_items"), "cancel_at_period_end": False}
        fields |= dict.fromkeys(("cancel_at", "ended_at", "trial_end", "pause_collection", "schedule"))
        return self.add("sub", "subscription", **fields | {"pending_update": None} | more)

    def preview(self, subscription):
        if subscription["status"] == "canceled" or subscription["cancel_at_period_end"]:
            raise StripeRefuses(404, "invoice_upcoming_none")
        due = sum(item["quantity"] * item["price"]["unit_amount"] for item in subscription["items"]["data"])
        return {
            "object": "invoice",
            "status": "draft",
            "amount_due": due,
            "currency": subscription["currency"],
        }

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
        return self.add("cn", "credit_note", post_payment_amount=amount, refunds=refunds, **fields)

    def answer(self, method, path, query, headers):
        if headers["Authorization"] != f"Bearer {KEY}":
            raise StripeRefuses(401)
        self.requests.append((method, path, query, headers["Stripe-Version"]))
        self.before(method, path)
        with self.lock:
            if path == "/v1/invoices/create_preview":
                found = self.preview(self._one(query["subscription"]))
            elif method == "POST":
                found = self._create_refund(query, headers["Idempotency-Key"])
            else:
                found = self._get(path, query)
            answer = json.dumps(found)
        self.after(method, path)
        return answer

    def _create_refund(self, form, key):
        if key not in self.keys:
            metadata = {name[9:-1]: value for name, value in form.items() if name.startswith("metadata[")}
            charge = self._one(form["charge"])
            self.keys[key] = (
                form,
                self.refund(charge, int(form["amount"]), metadata=metadata, reason=form["reason"]),
            )
        if self.keys[key][0] != form:
            raise StripeRefuses(400, kind="idempotency_error")
        return self.keys[key][1]

    def _one(self, name):
        if name not in self.objects:
            raise StripeRefuses(404, "resource_missing")
        return self.objects[name]

    def _get(self, path, query):
        kinds, _, name = path.removeprefix("/v1/").partition("/")
        if name == "search":
            if not self.searches:
                raise StripeRefuses(400)
            wanted = json.loads(query["query"].removeprefix("email:"))
            found = [one for one in self.all("customer") if wanted in one["email"].lower()]
            return _page(found, path) | {"object": "search_result", "next_page": None}
        if name:
            return self._one(name)
        filters = {name: query[name] for name in ("email", "customer", "charge", "invoice") if name in query}
        found = self.all(kinds.removesuffix("s"), **filters)
        if kinds == "subscriptions" and query.get("status") != "all":
            found = [one for one in found if one["status"] != "canceled"]
        if intent := query.get("payment[payment_intent]"):
            found = [one for one in found if one["payment"].get("payment_intent") == intent]
        if after := query.get("starting_after"):
            found = found[[one["id"] for one in found].index(after) + 1 :]
        size = min(int(query.get("limit", 10)), self.page_size)
        entries = found[:size]
        if self.expands and query.get("expand[0]") == "data.payments":
            entries = [
                one
                | {"payments": _page(self.all("invoice_payment", invoice=one["id"]), "/v1/invoice_payments")}
                for one in entries
            ]
        return _page(entries, path, len(found) > size)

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

    do_POST = do_GET

    def log_message(self, *_):
        pass
