"""The connection to Stripe, and its failures in our terms."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import stripe

from infra.settings import Settings
from worker.billing.source import OrdersUnavailable

API_VERSION = "2026-12-16.endive"
PAGE = 100

# The library logs each request's address, which holds the customer's.
logging.getLogger("stripe").setLevel(logging.WARNING)


class StripeApi:
    def __init__(self, key: str, url: str | None = None, timeout: float = 10) -> None:
        self.timeout = timeout
        self._key, self._url = key, url

    @classmethod
    def of(cls, settings: Settings) -> "StripeApi":
        assert settings.stripe_key
        key = settings.stripe_key.get_secret_value().strip()
        return cls(key, settings.stripe_url, settings.orders_timeout_seconds)

    @contextmanager
    def client(self) -> Iterator[stripe.StripeClient]:
        """A client for one piece of work. Any of Stripe's errors leaves it as OrdersUnavailable."""
        try:
            with closing(stripe.RequestsClient(timeout=self.timeout)) as http:
                yield stripe.StripeClient(
                    self._key,
                    stripe_version=API_VERSION,
                    base_addresses={"api": self._url.rstrip("/")} if self._url else None,
                    max_network_retries=0,  # jobs retry, and look at what happened first
                    http_client=http,
                )
        except stripe.StripeError as error:
            raise OrdersUnavailable(explain(error)) from None


def explain(error: stripe.StripeError) -> str:
    """Stripe's own messages can repeat an address or a part of the key."""
    if isinstance(error, stripe.APIConnectionError):
        return "Stripe could not be reached, or did not answer in time"
    if isinstance(error, stripe.AuthenticationError):
        return "Stripe does not accept the key"
    if isinstance(error, stripe.PermissionError):
        return "the Stripe key lacks a permission"
    return f"Stripe answered {error.http_status}" + (f" ({error.code})" if error.code else "")


def id_of(reference: object) -> str | None:
    """The id in a field that holds either an id or the whole object."""
    return reference if isinstance(reference, str) else getattr(reference, "id", None)


def within(found: object, *path: str) -> Any:
    """A nested field, or None where any step of the way is missing."""
    for name in path:
        found = getattr(found, name, None)
    return found


def quoted(text: str) -> str:
    """As a value in a search."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
