"""Stripe's webhook. Events repeat and come out of order, so one only says which charge to read again."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, SecretStr, ValidationError
from sqlalchemy import select

from infra.contracts.fields import Identifier, explain
from infra.queues import outbox
from infra.queues.names import SETTLE_CHARGE
from infra.settings import PREFIX, EnvSettings
from infra.store import Store
from infra.store.tables import refunds
from producers.limits import MIB, RateLimit, json_object, read_body

MAX_REQUEST_BYTES = 2 * MIB
_EVENTS = ("refund.created", "refund.updated", "refund.failed", "charge.refund.updated", "charge.refunded")


class StripeHookSettings(EnvSettings):
    stripe_webhook_secret: SecretStr | None = None


class _RefundOrCharge(BaseModel):
    id: Identifier
    charge: Identifier | None = None


class _Data(BaseModel):
    object: _RefundOrCharge


class StripeReceipt(BaseModel):
    result: Literal["stored", "ignored"]


def router(store: Store, rate: RateLimit) -> APIRouter:
    secret, hooks = StripeHookSettings.load().stripe_webhook_secret, APIRouter(tags=["hooks"])

    @hooks.post("/hooks/stripe")
    async def receive_stripe_event(request: Request) -> StripeReceipt:
        """Takes a signed Stripe event about a refund."""
        if secret is None:
            raise HTTPException(404, f"this hook is closed until {PREFIX}STRIPE_WEBHOOK_SECRET is set")
        body = await read_body(request, MAX_REQUEST_BYTES)
        await run_in_threadpool(_verify, body, request.headers.get("stripe-signature", ""), secret)
        rate.admit()
        return StripeReceipt(result="stored" if await run_in_threadpool(_take, store, body) else "ignored")

    return hooks


def _verify(body: bytes, signature: str, secret: SecretStr) -> None:
    import stripe  # slow to import, and most installations never need it

    try:
        key = secret.get_secret_value().strip()
        stripe.WebhookSignature.verify_header(body.decode(), signature, key, stripe.Webhook.DEFAULT_TOLERANCE)
    except (stripe.SignatureVerificationError, UnicodeError):
        raise HTTPException(401, "the signature is missing, wrong or more than five minutes old") from None


def _take(store: Store, body: bytes) -> bool:
    event = json_object(body)
    if event.get("type") not in _EVENTS:
        return False
    try:
        about = _Data.model_validate(event.get("data")).object
    except ValidationError as error:
        raise HTTPException(422, f"data: {explain(error)}") from None
    charge_id = about.charge or about.id
    with store.write() as connection:
        if connection.scalar(select(refunds.c.id).where(refunds.c.order_id == charge_id).limit(1)) is None:
            return False
        outbox.add(connection, SETTLE_CHARGE, charge_id, store.now(), lane=f"charge:{charge_id}")
    return True
