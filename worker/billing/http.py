"""Orders looked up live, from an endpoint that the company runs."""

import json
import threading
import time
from concurrent.futures import Future
from decimal import Decimal

import httpx

from infra.contracts import Order
from infra.tabular.columns import shown
from worker.billing.fields import COLUMNS, OrderReader
from worker.billing.source import OrdersUnavailable

MAX_RESPONSE_BYTES = 5 * 2**20


class HttpOrders:
    """Thread-safe: each lookup has its own connection. Messages never repeat the URL or the token."""

    def __init__(self, url: str, token: str | None, timeout: float) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            raise ValueError("the orders URL is not a valid URL") from None
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise ValueError("the orders URL must start with http:// or https:// and name a host")
        if not 0 < timeout < threading.TIMEOUT_MAX:
            raise ValueError("the orders time-out must be a number of seconds above 0")
        self._timeout = timeout
        # A compressed answer could unpack to any size.
        self._headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
        if token := (token or "").strip():
            if not (token.isascii() and token.isprintable()):
                raise ValueError("the orders token may hold only printable ASCII")
            self._headers["Authorization"] = f"Bearer {token}"
        self._tls = httpx.create_ssl_context()

    def for_customer(self, email: str) -> list[Order]:
        """The sender's orders. Only a 200 with an empty list means that there are none."""
        email = email.strip().lower()
        return [order for order in _orders(self._fetch(email)) if order.belongs_to(email)]

    def _fetch(self, email: str) -> bytes:
        # httpx limits each read, not their sum or the name lookup, so the wait happens out here.
        answer: Future[bytes] = Future()
        with httpx.Client(verify=self._tls, timeout=self._timeout, headers=self._headers) as client:

            def download() -> None:
                try:
                    answer.set_result(self._download(client, email))
                except Exception as error:
                    answer.set_exception(error)

            threading.Thread(target=download, name="order-lookup", daemon=True).start()
            try:
                return answer.result(self._timeout)
            except (TimeoutError, httpx.TimeoutException):
                raise OrdersUnavailable(
                    f"the order system did not answer within {self._timeout:g} s"
                ) from None
            except httpx.HTTPError as error:
                cause = (
                    f": {error}" if isinstance(error, httpx.ConnectError) else f" ({type(error).__name__})"
                )
                raise OrdersUnavailable(f"the connection to the order system failed{cause}") from None

    def _download(self, client: httpx.Client, email: str) -> bytes:
        deadline = time.monotonic() + self._timeout
        with client.stream("GET", self._url.copy_set_param("customer_email", email)) as response:
            if response.status_code != 200:
                raise OrdersUnavailable(f"the order system answered HTTP {response.status_code}, not 200")
            if response.headers.get("content-encoding", "identity").lower() != "identity":
                raise OrdersUnavailable("the order system compressed its answer, though asked not to")
            body = bytearray()
            for chunk in response.iter_raw():
                body += chunk
                if len(body) > MAX_RESPONSE_BYTES:
                    raise OrdersUnavailable(
                        f"the order system's answer is over {MAX_RESPONSE_BYTES >> 20} MB"
                    )
                if time.monotonic() > deadline:
                    raise TimeoutError
            return bytes(body)


def _orders(body: bytes) -> list[Order]:
    try:
        data = json.loads(body, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        raise OrdersUnavailable("the order system's answer is not valid JSON") from None
    if isinstance(data, dict):
        if data.get("has_more") or data.get("next"):
            raise OrdersUnavailable("the order system sent one page of several; it must send every order")
        data = data.get("orders")
    if not isinstance(data, list) or not all(isinstance(entry, dict) for entry in data):
        raise OrdersUnavailable(
            'the order system\'s answer is neither a list of orders nor {"orders": [...]}'
        )
    reader = OrderReader(data, COLUMNS, day_first=None)
    orders: dict[str, Order] = {}
    for position, entry in enumerate(data, start=1):
        try:
            order = reader.order(entry)
        except (ValueError, RecursionError) as error:
            raise OrdersUnavailable(f"order {position} from the order system is invalid: {error}") from None
        if orders.setdefault(order.order_id, order) != order:
            raise OrdersUnavailable(f"the order system sent two different orders as {shown(order.order_id)}")
    return list(orders.values())
