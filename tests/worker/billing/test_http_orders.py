import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from infra.outbound import MOST_ANSWER_BYTES
from worker.billing.http import HttpOrders
from worker.billing.source import OrdersUnavailable

ANA = "ana+billing@acme.example"
ORDER = {"order_id": "ORD-1", "customer_email": ANA, "status": "paid", "currency": "USD", "total": 19.99}
ORDER |= {"placed_at": "2026-07-08"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.query = parse_qs(urlsplit(self.path).query)
        self.server.requests.append((self.query, self.headers["Authorization"]))
        with suppress(ConnectionError):
            self.server.answer(self)

    def send(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.done = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/orders?shop=eu"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.mark.parametrize("wrap", [list, lambda orders: {"orders": orders}])
def test_a_sender_gets_only_their_own_orders(server, wrap):
    other = ORDER | {"order_id": "ORD-2", "customer_email": "bo@birch.example"}
    server.answer = lambda request: request.send(
        wrap([ORDER, other, other | {"order_id": 3, "contacts": [ANA]}])
    )

    orders = HttpOrders(server.url, "secret", 10).for_customer(ANA)

    assert [(order.order_id, order.total) for order in orders] == [
        (id, Decimal("19.99")) for id in ("ORD-1", "3")
    ]
    assert server.requests == [({"shop": ["eu"], "customer_email": [ANA]}, "Bearer secret")]


def test_a_faulty_record_spoils_only_its_own_order(server):
    server.answer = lambda request: request.send([ORDER, ORDER | {"order_id": "ORD-2", "refunded": 25}])

    sound, faulty = HttpOrders(server.url, None, 10).for_customer(ANA)

    assert (sound.total, sound.needs_person, faulty.total) == (Decimal("19.99"), None, 0)
    assert "refunded (25" in faulty.needs_person


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"total": 120, "Credit applied": "60.00"}, "Credit was applied"),
        ({"total": 180, "starting_balance": -60}, "Credit was applied"),
        ({"total": 180, "amount_paid": 120, "outstanding": 0}, "does not add up"),
        ({"total": 180, "amount_paid": 200}, "does not add up"),
        ({"total": "-120.00", "period_start": "2026-07-08", "interval": "monthly"}, "It is a credit"),
        ({"total": 180, "amount_paid": 180, "credit_applied": "0.00"}, None),
    ],
)
def test_credit_and_overpayment_are_left_to_a_person(server, fields, why):
    server.answer = lambda request: request.send([ORDER | fields])

    [order] = HttpOrders(server.url, None, 10).for_customer(ANA)

    assert why in order.needs_person if why else order.needs_person is None


def test_an_empty_list_means_no_orders(server):
    server.answer = lambda request: request.send([])
    assert HttpOrders(server.url, None, 10).for_customer(ANA) == []
    assert server.requests[0][1] is None


FAULTS = {
    "answered 206": lambda request: request.send([], 206),
    "answered 404": lambda request: request.send([], 404),
    "answered 302": lambda request: request.send([], 302, Location="/elsewhere"),
    "not valid JSON": lambda request: request.send(b"<html>"),
    "neither a list": lambda request: request.send({"error": "busy"}),
    "one page": lambda request: request.send({"orders": [], "has_more": True}),
    "order 2 .* placed_at": lambda request: request.send([ORDER, ORDER | {"placed_at": "soon"}]),
    "two different": lambda request: request.send([ORDER, ORDER | {"total": 5}]),
    "within 5 MB": lambda request: request.send(b"[]" + b" " * MOST_ANSWER_BYTES),
    "compressed": lambda request: request.send([], **{"Content-Encoding": "gzip"}),
    "connection": lambda request: request.send([], **{"Content-Length": 99}),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_no_fault_passes_for_not_found(server, cause):
    server.answer = FAULTS[cause]
    with pytest.raises(OrdersUnavailable, match=cause):
        HttpOrders(server.url, "secret", 10).for_customer(ANA)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("start", "drip"), [(b"", b""), (b"HTTP/1.0 200 OK\r\nX: ", b"x"), (b"HTTP/1.0 200 OK\r\n\r\n[", b" ")]
)
def test_a_silent_or_dripping_server_times_out(server, start, drip):
    def answer(request):
        request.wfile.write(start)
        while not server.done.wait(0.02):
            request.wfile.write(drip)

    server.answer = answer
    with pytest.raises(OrdersUnavailable, match="no answer within"):
        HttpOrders(server.url, None, 0.2).for_customer(ANA)


def test_a_refused_connection_is_unavailable_and_shows_no_secret(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        source = HttpOrders(f"http://127.0.0.1:{reserved.getsockname()[1]}/?key=secret", "secret", 2)
        with pytest.raises(OrdersUnavailable) as raised:
            source.for_customer(ANA)
    assert "secret" not in str(raised.value)


def test_threads_get_their_own_answers(server):
    server.answer = lambda request: request.send(
        [ORDER | {"customer_email": request.query["customer_email"][0]}]
    )
    emails = [f"user{number}@acme.example" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(HttpOrders(server.url, None, 10).for_customer, emails))
    assert [order.customer_email for [order] in answers] == emails


def test_bad_settings_are_refused_at_the_start(server):
    for url, token, timeout in (("orders", None, 1), (server.url, "a\nb", 1), (server.url, None, 0)):
        with pytest.raises(ValueError, match="the orders"):
            HttpOrders(url, token, timeout)
