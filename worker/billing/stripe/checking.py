"""Tries the key for `status --check`. Nothing is changed in Stripe."""

from collections.abc import Callable
from typing import Literal

import stripe

from infra.settings import PREFIX, Settings
from worker.billing.source import OrdersUnavailable
from worker.billing.stripe.api import StripeApi

_NO_CHARGE = "ch_support_copilot_status_check"


def check_key(settings: Settings, has_webhook: bool) -> tuple[Literal["ok", "warning", "failed"], str]:
    try:
        missing = missing_permissions(StripeApi.of(settings), pays=settings.stripe_pays)
    except OrdersUnavailable as error:
        return "failed", f"{error}. Check {PREFIX}STRIPE_KEY."
    if missing:
        return "failed", f"The key may not {', '.join(missing)}. Allow that in Stripe's dashboard."
    works = f"The key works. Paying is {'on' if settings.stripe_pays else 'off'}."
    if settings.stripe_key and settings.stripe_key.get_secret_value().strip().startswith("sk_"):
        return "warning", f"{works} It can do anything in the account, so use a restricted key instead."
    if not has_webhook:
        return "warning", f"{works} Set {PREFIX}STRIPE_WEBHOOK_SECRET, or a refund that bounces stays paid."
    return "ok", works


def missing_permissions(api: StripeApi, *, pays: bool) -> list[str]:
    """What the key may not do, of all that we need. Raises OrdersUnavailable."""
    with api.client() as client:
        v1 = client.v1
        needs: dict[str, Callable[[], object]] = {
            "read customers": lambda: v1.customers.list({"limit": 1}),
            "read charges": lambda: v1.charges.list({"limit": 1}),
            "read refunds": lambda: v1.refunds.list({"limit": 1}),
            "read invoices": lambda: v1.invoices.list({"limit": 1, "expand": ["data.payments"]}),
            "read credit notes": lambda: v1.credit_notes.list({"limit": 1}),
            "read disputes": lambda: v1.disputes.list({"limit": 1}),
        }
        if pays:
            needs["write refunds"] = lambda: v1.refunds.create({"charge": _NO_CHARGE})
        return [name for name, attempt in needs.items() if not _allowed(attempt)]


def _allowed(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except stripe.PermissionError:
        return False
    except stripe.InvalidRequestError as error:
        if error.code != "resource_missing":
            raise
    return True
