"""The audit log, and its export."""

from itertools import chain

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from approvals.paging import newest_first
from approvals.reporting.audit import ENTRIES, export_csv
from approvals.web.pages import After
from approvals.web.rendering import render
from approvals.web.site import TheStore
from infra.store.review_tables import audit_log

router = APIRouter()


@router.get("/audit")
def log(request: Request, store: TheStore, after: After = 0) -> Response:
    with store.read() as connection:
        page = newest_first(connection, ENTRIES, audit_log.c.id, after)
    return render(request, "audit.html", page=page)


@router.get("/audit.csv")
def export(store: TheStore) -> Response:
    chunks = export_csv(store)
    # The first chunk is read now, while an outage can still be answered with a 503.
    return StreamingResponse(
        chain([next(chunks)], chunks),
        media_type="text/csv",
        headers={"Content-Disposition": f'attachment; filename="audit-{store.now():%Y-%m-%d}.csv"'},
    )
