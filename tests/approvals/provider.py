"""A mock OpenID Connect provider on loopback. It insists on the client's secret and on PKCE."""

import base64
import hashlib
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlencode

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse
from joserfc import jwt
from joserfc.jwk import ECKey

from support_copilot.serving import address_of, reserved_port, running_server


@contextmanager
def serving(app):
    with reserved_port("127.0.0.1", 0) as listener, running_server(app, listener):
        yield address_of(listener)


@contextmanager
def provider():
    """Whoever comes is signed in with `.claims`, in a token signed by `.key`. UserInfo says `.user_info`."""
    app, key, asked = FastAPI(), ECKey.generate_key("P-256", {"kid": "1"}), {}
    mock = SimpleNamespace(claims={}, key=key, user_info=None)

    @app.get("/.well-known/openid-configuration")
    def discovery():
        paths = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
        paths["userinfo_endpoint"] = "/user"
        addresses = {name: mock.url + path for name, path in paths.items()}
        return {"issuer": mock.url, "id_token_signing_alg_values_supported": ["ES256"], **addresses}

    @app.get("/keys")
    def keys():
        return {"keys": [key.as_dict(private=False)]}

    @app.get("/user")
    def user(request: Request):
        known = mock.user_info and request.headers["authorization"] == "Bearer a"
        return mock.user_info if known else JSONResponse({}, 401)

    @app.get("/authorize")
    def authorize(request: Request):
        asked.update(request.query_params)
        return RedirectResponse(
            f"{asked['redirect_uri']}?{urlencode({'code': 'c', 'state': asked['state']})}"
        )

    @app.post("/token")
    async def token(request: Request):
        proof = hashlib.sha256((await request.form())["code_verifier"].encode()).digest()
        proved = base64.urlsafe_b64encode(proof).decode().rstrip("=") == asked["code_challenge"]
        if (
            not proved
            or request.headers["authorization"] != f"Basic {base64.b64encode(b'desk:secret').decode()}"
        ):
            return JSONResponse({"error": "invalid_grant"}, 400)
        now = int(time.time())
        claims = {"iss": mock.url, "aud": "desk", "iat": now, "exp": now + 600, "nonce": asked["nonce"]}
        id_token = jwt.encode({"alg": "ES256", "kid": "1"}, claims | mock.claims, mock.key)
        return {"access_token": "a", "token_type": "Bearer", "id_token": id_token}

    with serving(app) as mock.url:
        yield mock
