"""The outside world: a gateway, a reviewer, customers who confirm offers, and two readers of events.

Each keeps its own record of what it was told, and repeats a request that got no answer.
"""

import json
import queue
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import httpx2
import redis

from infra.queues.stream import STREAM
from tests.support.procedures import MORE_TIME

MARKER = "Zebrafish"
"""Signs every ticket, and must reach no log."""
CONFIRMATION = "yes"
_PAUSE_SECONDS = 0.05
_KINDS = (
    ("450.00", "The gateway came with a cracked case. Please refund {order}."),
    ("150.00", "We renewed the Team plan by mistake last week. Could you refund {order}?"),
    ("90.00", "Someone signed in to our admin account last night and it was not us."),
    ("275.00", "Our delivery has not arrived yet. Where is {order}?"),
    ("60.00", "Can we move from monthly to annual billing?"),
    ("30.00", MORE_TIME),
)


def orders_csv(total):
    placed = (datetime.now(UTC) - timedelta(days=3)).date()
    rows = [
        f"ORD-{n},c{n}@acme.example,paid,USD,{_KINDS[n % len(_KINDS)][0]},0,{placed}," for n in range(total)
    ]
    return "\n".join(["order_id,customer_email,status,currency,total,refunded,placed_at,tracking", *rows])


def add_charges(stripe, total):
    for n in range(total):
        cents = int(_KINDS[n % len(_KINDS)][0].replace(".", ""))
        stripe.charge(f"c{n}@acme.example", cents, id=f"ch_3Example{n:05}")


def ticket(number, in_stripe=False):
    order = f"ch_3Example{number:05}" if in_stripe else f"ORD-{number}"
    body = _KINDS[number % len(_KINDS)][1].format(order=order)
    sender = f"c{number}@acme.example"
    return {"ticket_id": f"T-{number}", "customer_email": sender, "body": f"{body}\n\nThanks,\n{MARKER}"}


class Traffic:
    def __init__(self, deployment):
        self.accepted = set()
        self.verdicts = {}
        """The status that the service acknowledged for each record."""
        self.paged = []
        self.streamed = set() if deployment.redis else None
        self.errors = []
        self.answering = threading.Event()
        """While it is clear, the reviewer and the customers wait."""
        self.quotes = queue.Queue()
        self._tickets = queue.Queue()
        self._stopping = threading.Event()
        self._redis = deployment.redis
        self._http = httpx2.Client(
            base_url=f"http://127.0.0.1:{deployment.port}",
            headers={"Authorization": f"Bearer {deployment.token}"},
            timeout=20,
            trust_env=False,
        )
        self._cursor, self._stream_cursor = 0, "0"
        actors = [self._gateway, self._gateway, self._customer, self._reviewer, self._pager]
        actors += [self._stream_reader] if self._redis else []
        self._threads = [threading.Thread(target=self._repeat, args=[act], daemon=True) for act in actors]

    def __enter__(self):
        self._stream = self._redis and redis.Redis.from_url(self._redis.url, socket_timeout=2)
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        self._http.close()
        if self._stream:
            self._stream.close()

    def send(self, tickets):
        for one in tickets:
            self._tickets.put(one)

    @property
    def idle_gateway(self):
        return not self._tickets.unfinished_tasks

    @property
    def idle(self):
        return self.idle_gateway and not self.quotes.unfinished_tasks

    def ready(self):
        with suppress(httpx2.TransportError):
            return self._http.get("/readyz").is_success

    def _repeat(self, act):
        while not self._stopping.is_set():
            try:
                if not act():
                    self._stopping.wait(_PAUSE_SECONDS * 4)
            except (queue.Empty, InterruptedError):
                pass
            except Exception as error:
                self.errors.append(repr(error))
                return

    def _request(self, method, path, expected, **options):
        while not self._stopping.is_set():
            with suppress(httpx2.TransportError):
                response = self._http.request(method, path, **options)
                if response.status_code < 500:
                    assert response.status_code in expected, f"{path}: {response.status_code} {response.text}"
                    return response
            self._stopping.wait(_PAUSE_SECONDS * 4)
        raise InterruptedError

    def _submit(self, one):
        self._request("POST", "/v1/tickets", (200, 202), json=one)
        self.accepted.add(one["ticket_id"])

    def _gateway(self):
        self._submit(self._tickets.get(timeout=_PAUSE_SECONDS))
        self._tickets.task_done()
        return True

    def _customer(self):
        if not self.answering.is_set():
            return False
        thread_id = self.quotes.get(timeout=_PAUSE_SECONDS)
        reply = {"thread_id": thread_id, "customer_email": f"c{thread_id[2:]}@acme.example"}
        # Twice, to tempt a second refund request.
        for again, body in enumerate(["Yes, go ahead.", "Yes, please."]):
            self._submit({**reply, "ticket_id": f"{CONFIRMATION}-{again}-{thread_id}", "body": body})
        self.quotes.task_done()
        return True

    def _reviewer(self):
        if not self.answering.is_set():
            return False
        pending = self._request("GET", "/v1/approvals", (200,)).json()["approvals"]
        for record in pending:
            verdict = {"reviewer": "chaos"}
            if record["kind"] != "refund":
                verdict |= {"reply": "We have looked into this.", "keep_thread": False}
            # A conflict is a verdict whose answer was lost, or a thread that has moved on meanwhile.
            shown = self._request("GET", f"/v1/approvals/{record['id']}", (200,)).json()
            verdict["seen"] = shown.get("seen")
            answer = self._request("POST", f"/v1/approvals/{record['id']}/approve", (200, 409), json=verdict)
            if answer.is_success:
                self.verdicts[record["id"]] = "approved"
        return bool(pending)

    def _pager(self):
        page = self._request("GET", "/v1/events", (200,), params={"after": self._cursor, "limit": 50}).json()
        for event in page["events"]:
            data = event["data"]
            asks = event["type"] == "ticket.decided" and data["outcome"] == "ask_customer"
            if asks and (data["refund"] or data["action"]):
                self.quotes.put(data["thread_id"])
            self.paged.append(event["id"])
        self._cursor = page["next"]
        return bool(page["events"])

    def _stream_reader(self):
        with suppress(redis.ConnectionError, redis.TimeoutError):
            for _, entries in self._stream.xread({STREAM: self._stream_cursor}, count=500):
                self.streamed.update(json.loads(fields[b"event"])["id"] for _, fields in entries)
                self._stream_cursor = entries[-1][0]
        return False
