"""Assembles the HTTP service."""

from collections.abc import Sequence
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI

from approvals.api import articles, outages, procedures, records, reporting, threads
from approvals.web import api_docs, confirming, open_routes, own_account, rating, signing_in, uploading
from approvals.web.auth import guard_page
from approvals.web.failures import handle_failures
from approvals.web.pages import page_modules
from approvals.web.protection import Protection
from approvals.web.site import Site


def create_app(site: Site, intake: Sequence[APIRouter] = ()) -> FastAPI:
    """The `intake` routers check their callers and limit their bodies themselves."""
    app = FastAPI(
        title="Support Copilot",
        version=version("support-copilot"),
        # FastAPI's own docs routes are open to all, and load scripts from a CDN.
        openapi_url=None,
    )
    pages = page_modules()
    app.state.site = site
    app.state.nav = sorted(
        (page.NAV for page in pages if hasattr(page, "NAV")), key=lambda entry: entry.order
    )
    for router in (
        *intake,
        records.router,
        procedures.router,
        threads.router,
        reporting.router,
        articles.router,
        outages.router,
        api_docs.router,
        open_routes.router,
        confirming.router,
        rating.router,
        signing_in.router,
        own_account.router,
        uploading.router,
    ):
        app.include_router(router)
    for page in pages:
        app.include_router(page.router, dependencies=[Depends(guard_page)], include_in_schema=False)
    app.state.sso = bool(site.oidc and site.oidc.oidc_issuer)
    if site.oidc and app.state.sso:
        from approvals.web.single_sign_on import add_single_sign_on  # Authlib is slow to import

        add_single_sign_on(app, site.store, site.oidc)
    handle_failures(app)
    self_limiting = {
        route.endpoint for router in intake for route in router.routes if hasattr(route, "endpoint")
    }
    app.add_middleware(Protection, self_limiting=self_limiting)
    return app
