"""The customer behind a conversation, and the files that they sent."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Request, Response
from sqlalchemy import select

from approvals.inputs import NotFound
from approvals.paging import LARGEST_ID
from approvals.review.customer import Billing, Customer, load_customer
from approvals.web.rendering import render
from approvals.web.site import TheStore, site_of
from infra.errors import Unavailable
from infra.store.conversation_tables import attachments

router = APIRouter()


def customer_beside(request: Request, thread_id: str) -> Customer:
    """For customer_panel.html. It never waits for a live billing system: the panel asks for that later."""
    site = site_of(request)
    with site.store.read() as connection:
        return load_customer(connection, thread_id, billing_is_live=site.live_orders is not None)


@router.get("/customer")
def customer_page(request: Request, thread: str) -> Response:
    customer, live_orders = customer_beside(request, thread), site_of(request).live_orders
    if live_orders and customer.email:
        try:
            billing = Billing.of(live_orders(customer.email))
        except Unavailable as error:
            billing = Billing(problem=str(error))
        customer = replace(customer, billing=billing)
    return render(request, "customer.html", customer=customer)


@router.get("/attachments/{number}")
def attachment(store: TheStore, number: Annotated[int, Path(ge=0, le=LARGEST_ID)]) -> Response:
    with store.read() as connection:
        file = connection.execute(select(attachments).where(attachments.c.id == number)).first()
    if file is None or file.content is None:
        raise NotFound("this attachment is not kept")
    way = "inline" if file.image_type else "attachment"
    headers = {
        "Content-Disposition": f"{way}; filename*=UTF-8''{quote(file.name, safe='')}",
        # Should a browser ever open one as a page, it runs nothing and is no part of this site.
        "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return Response(file.content, media_type=file.image_type or "application/octet-stream", headers=headers)
