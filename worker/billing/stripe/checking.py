"""Tries the key for `status --check`. Nothing is changed in Stripe."""

from collections.abc import Callable
from typing import Literal

import stripe

from infra.settings import PREFIX, Settings
from worker.billing.source import OrdersUnavailable
from worker.billing.stripe.api import StripeApi

_NO_CHARGE = "ch_support_copilot_status_check"
_NO_SUBSCRIPTION = "sub_support_copilot_status_check"


def check_key(
    settings: Settings, has_webhook: bool, *, changes: bool = False
) -> tuple[Literal["ok", "warning", "failed"], str]:
    try:
        api = StripeApi.of(settings)
        missing, wished = (
            missing_permissions(api, pays=settings.stripe_pays, changes=changes),
            missing_for_accounts(api),
        )
    except OrdersUnavailable as error:
        return "failed", f"{error}. Check {PREFIX}STRIPE_KEY."
    if missing:
        return "failed", f"The key may not {', '.join(missing)}. Allow that in Stripe's dashboard."
    works = f"The key works. Paying is {'on' if settings.stripe_pays else 'off'}."
    if settings.stripe_key and settings.stripe_key.get_secret_value().strip().startswith("sk_"):
        return "warning", f"{works} It can do anything in the account, so use a restricted key instead."
    warnings = []
    if wished:
        warnings.append(f"It may not {', '.join(wished)}, so account answers say less.")
    if not has_webhook:
        warnings.append(f"Set {PREFIX}STRIPE_WEBHOOK_SECRET, or a refund that bounces stays paid.")
    return "warning" if warnings else "ok", " ".join([works, *warnings])


def missing_permissions(api: StripeApi, *, pays: bool, changes: bool = False) -> list[str]:
    """What the key may not do, of all that we need. Raises OrdersUnavailable."""
    with api.client() as client:
        v1 = client.v1
        needs: dict[str, Callable[[], object]] = {
            "read customers": lambda: v1.customers.list({"limit": 1}),
            "read charges": lambda: v1.charges.list({"limit": 1}),
            "read refunds": lambda: v1.refunds.list({"limit": 1}),
            "read invoices": lambda: v1.invoices.list({"limit": 1, "expand": ["data.payments"]}),
            "read invoice payments": lambda: v1.invoice_payments.list({"limit": 1}),
            "read invoice items": lambda: v1.invoice_items.list({"limit": 1}),
            "read credit notes": lambda: v1.credit_notes.list({"limit": 1}),
            "read disputes": lambda: v1.disputes.list({"limit": 1}),
        }
        if pays:
            needs["write refunds"] = lambda: v1.refunds.create({"charge": _NO_CHARGE})
        if changes:
            needs["write subscriptions"] = lambda: v1.subscriptions.update(_NO_SUBSCRIPTION, {})
        return [name for name, attempt in needs.items() if not _allowed(attempt)]


def missing_for_accounts(api: StripeApi) -> list[str]:
    """The same for what account answers can do without."""
    with api.client() as client:
        v1 = client.v1
        wishes: dict[str, Callable[[], object]] = {
            "read subscriptions": lambda: v1.subscriptions.list({"limit": 1}),
            "read products": lambda: v1.products.list({"limit": 1}),
            "preview invoices": lambda: v1.invoices.create_preview({"subscription": _NO_SUBSCRIPTION}),
        }
        return [name for name, attempt in wishes.items() if not _allowed(attempt)]


def _allowed(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except stripe.PermissionError:
        return False
    except stripe.InvalidRequestError as error:
        if error.code != "resource_missing":
            raise
    return True
