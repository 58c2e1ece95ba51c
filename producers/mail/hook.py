"""Raw mail over HTTP, as Postmark, Mailgun and SendGrid post it."""

import base64
import hmac
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from infra.settings import PREFIX
from infra.store import Store
from producers.limits import MIB, RateLimit, read_body
from producers.mail.importing import MailImporter
from producers.mail.posted import NoRawMail, raw_mail
from producers.mail.settings import MailSettings

# Postmark sends each attachment twice: by itself, and inside the raw mail.
MAX_REQUEST_BYTES = 100 * MIB
_SOURCE = "mail hook"


@dataclass(frozen=True)
class MailReceipt:
    result: Literal["stored", "repeat", "parked"]
    ticket_id: str | None = None
    problem: str | None = None


def router(store: Store, rate: RateLimit) -> APIRouter:
    settings, hooks = MailSettings.load(), APIRouter(tags=["hooks"])
    importer = MailImporter.configured(store, settings, settings.mail_hook_authserv_ids)

    # Mailgun posts raw mail only to an address that ends in "mime".
    @hooks.post("/hooks/mail/mime")
    async def receive_mail(request: Request) -> MailReceipt:
        """Takes a mail as `message/rfc822`, or as a provider posts it. Answers 200 once it is kept."""
        if settings.mail_hook_secret is None:
            raise HTTPException(404, f"this hook is closed until {PREFIX}MAIL_HOOK_SECRET is set")
        secret = settings.mail_hook_secret.get_secret_value().encode()
        if not hmac.compare_digest(_password(request.headers.get("authorization", "")), secret):
            # Not 403, on which Postmark stops retrying.
            challenge = {"WWW-Authenticate": 'Basic realm="mail hook"'}
            raise HTTPException(401, "give the hook's secret as the Basic password", headers=challenge)
        rate.admit()
        body = await read_body(request, MAX_REQUEST_BYTES)
        return await run_in_threadpool(_take, importer, request.headers.get("content-type", ""), body)

    return hooks


def _password(authorization: str) -> bytes:
    scheme, _, credentials = authorization.partition(" ")
    try:
        return base64.b64decode(credentials).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""


def _take(importer: MailImporter, content_type: str, body: bytes) -> MailReceipt:
    try:
        imported = importer.take(raw_mail(content_type, body), _SOURCE)
    except NoRawMail as error:
        # The provider shows the refusal and may retry. In case it does not, the request is kept.
        importer.park(body, _SOURCE, str(error))
        raise HTTPException(422, str(error)) from None
    if imported.ticket:
        return MailReceipt("stored", imported.ticket.ticket_id)
    return MailReceipt("parked", problem=imported.problem) if imported.problem else MailReceipt("repeat")
