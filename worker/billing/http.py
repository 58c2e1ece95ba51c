"""Orders looked up live, from an endpoint that the company runs."""

import json
import threading
from decimal import Decimal

import httpx2

from infra.contracts import Order
from infra.outbound import SendFailed, check_url, download
from infra.tabular.columns import shown
from worker.billing.fields import COLUMNS, OrderReader
from worker.billing.source import OrdersUnavailable


class HttpOrders:
    """Thread-safe: each lookup has its own connection. Messages never repeat the URL or the token."""

    def __init__(self, url: str, token: str | None, timeout: float) -> None:
        try:
            check_url(url)
        except ValueError as error:
            raise ValueError(f"the orders URL {error}") from None
        if not 0 < timeout < threading.TIMEOUT_MAX:
            raise ValueError("the orders time-out must be a number of seconds above 0")
        self._url, self._timeout = httpx2.URL(url), timeout
        self._headers = {"Accept": "application/json"}
        if token := (token or "").strip():
            if not (token.isascii() and token.isprintable()):
                raise ValueError("the orders token may hold only printable ASCII")
            self._headers["Authorization"] = f"Bearer {token}"

    def for_customer(self, email: str) -> list[Order]:
        """The sender's orders. Only a 200 with an empty list means that there are none."""
        email = email.strip().lower()
        url = str(self._url.copy_set_param("customer_email", email))
        try:
            body = download(url, headers=self._headers, timeout=self._timeout)
        except SendFailed as error:
            raise OrdersUnavailable(f"the order lookup failed: {error}") from None
        return [order for order in _orders(body) if order.belongs_to(email)]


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
            order = _order(reader, entry)
        except (ValueError, RecursionError) as error:
            raise OrdersUnavailable(f"order {position} from the order system is invalid: {error}") from None
        if orders.setdefault(order.order_id, order) != order:
            raise OrdersUnavailable(f"the order system sent two different orders as {shown(order.order_id)}")
    return list(orders.values())


def _order(reader: OrderReader, entry: dict[str, object]) -> Order:
    """A faulty record spoils only its own order, as long as we can tell which that is."""
    try:
        return reader.order(entry)
    except ValueError as error:
        try:
            return reader.unreadable(entry, str(error))
        except ValueError:
            raise error from None
