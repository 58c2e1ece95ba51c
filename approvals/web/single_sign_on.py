"""Signing in through an OpenID Connect provider. Authlib checks state, nonce and the ID token."""

import logging
import secrets

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from fastapi import APIRouter, FastAPI, Request, Response
from joserfc.errors import JoseError
from starlette.concurrency import run_in_threadpool
from starlette.middleware.sessions import SessionMiddleware

from approvals.access.oidc import OidcSettings, ProofMissing, sign_in_with_claims, with_user_info
from approvals.access.roles import NotAllowed
from approvals.inputs import BadInput
from approvals.web.signing_in import sign_in_form, signed_in_response
from infra.store import Store
from infra.store.secret_key import SecretLocked
from infra.store.stored_secrets import ensure_signing_key, signing_key

log = logging.getLogger(__name__)

_START, _CALLBACK = "/sign-in/oidc", "/sign-in/oidc/callback"
_SECONDS_TO_FINISH = 600
_FAILURES = (AuthlibBaseError, JoseError, httpx2.HTTPError, KeyError, ValueError, RuntimeError)


def add_single_sign_on(app: FastAPI, store: Store, settings: OidcSettings) -> None:
    provider = OAuth().register(
        "provider",
        client_id=settings.oidc_client_id,
        client_secret=settings.oidc_client_secret and settings.oidc_client_secret.get_secret_value(),
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "timeout": 10},
    )
    router = APIRouter(include_in_schema=False)

    @router.get(_START)
    async def leave_for_provider(request: Request, next: str = "/") -> Response:
        request.session["next"] = next[:1000]
        back = (settings.inbox_url or str(request.base_url)).rstrip("/") + _CALLBACK
        try:
            response: Response = await provider.authorize_redirect(request, back)
        except _FAILURES as error:
            return _failed(request, error, 503, "the sign-in provider is not answering; try again shortly")
        return response

    async def sign_in(request: Request) -> str:
        granted = await provider.authorize_access_token(request)
        # These are the ID token's claims. With no ID token they are missing, and nothing has been validated.
        claims = granted["userinfo"]
        try:
            return await run_in_threadpool(sign_in_with_claims, store, claims, settings)
        except ProofMissing:
            if not (await provider.load_server_metadata()).get("userinfo_endpoint"):
                raise
        claims = with_user_info(claims, await provider.userinfo(token=granted))
        return await run_in_threadpool(sign_in_with_claims, store, claims, settings)

    @router.get(_CALLBACK)
    async def come_back(request: Request) -> Response:
        try:
            token = await sign_in(request)
        except _FAILURES as error:
            return _failed(request, error, 401, "the provider did not sign you in; try again")
        except (NotAllowed, BadInput) as refusal:
            return sign_in_form(request, "/", error=str(refusal), status_code=403)
        return signed_in_response(request, token, request.session.pop("next", "/"))

    app.include_router(router)
    app.add_middleware(
        SessionMiddleware,
        secret_key=_cookie_key(store),
        session_cookie="copilot_oidc",
        max_age=_SECONDS_TO_FINISH,
        path=_START,
        https_only=str(settings.inbox_url).startswith("https:"),
    )


def _cookie_key(store: Store) -> str:
    """Signs the cookie that lasts from leaving for the provider to coming back, in every process alike."""
    try:
        with store.write() as connection:
            ensure_signing_key(connection, "oidc_cookie_key")
            return str(signing_key(connection, "oidc_cookie_key"))
    except SecretLocked as problem:
        log.error("Single sign-on works only for those who come back to this process. %s", problem)
        return secrets.token_hex(32)


def _failed(request: Request, error: Exception, status: int, message: str) -> Response:
    log.warning("Single sign-on failed: %s: %.200r", type(error).__name__, str(error))
    return sign_in_form(request, "/", error=message, status_code=status)
