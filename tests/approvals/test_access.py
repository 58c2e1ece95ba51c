import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from approvals.access import accounts, credentials, sessions
from approvals.web.pages import page_modules
from infra.settings import Settings
from infra.store import Store
from infra.store.columns import metadata
from support_copilot.runtime import Runtime
from support_copilot.serving import build_app
from tests.approvals.web import PASSWORD, TOKEN, press, sign_in, signed_in, tree, visitor, words


@pytest.fixture(scope="module")
def whole_service(tmp_path_factory):
    settings = Settings.model_construct(home=tmp_path_factory.mktemp("home"))
    with pytest.MonkeyPatch.context() as patch, Runtime(settings) as runtime:
        patch.chdir(settings.home)
        with runtime.store.write() as connection:
            token = credentials.replace_token(connection)
        client = TestClient(build_app(runtime), follow_redirects=False)
        yield client, {"authorization": f"Bearer {token}"}


def test_only_health_checks_and_sign_in_are_open(whole_service):
    client, bearer = whole_service
    api = client.get("/openapi.json", headers=bearer).json()["paths"]
    pages = [route for module in page_modules() for route in module.router.routes]
    routes = [
        *((method, path) for path, methods in api.items() for method in methods),
        *((method, route.path) for route in pages for method in route.methods),
        *(
            ("get", path)
            for path in ("/docs", "/openapi.json", "/static/app.js", "/static/app.css", "/sign-in")
        ),
    ]
    assert {("post", "/v1/tickets"), ("get", "/metrics"), ("GET", "/audit.csv")} <= set(routes)
    reached = set()
    for method, path in routes:
        for headers in ({}, {"authorization": "Bearer wrong"}):
            response = client.request(method, re.sub(r"{.*?}", "1", path), headers=headers, content="{")
            to_sign_in = response.headers.get("location", "").startswith("/sign-in")
            not_set_up = path.startswith("/hooks/") and response.status_code == 404
            if not (response.status_code == 401 or to_sign_in or not_set_up):
                reached.add(path)
    assert reached == {"/healthz", "/readyz", "/sign-in", "/static/app.css"}


def test_a_large_request_is_refused_but_intake_keeps_its_own_limit(whole_service):
    client, bearer = whole_service
    large = b"x" * 1_100_000
    assert client.post("/sign-in", data={"name": large.decode()}).status_code == 413
    assert (
        client.post("/v1/approvals/APR-1/approve", content=iter([large]), headers=bearer).status_code == 413
    )
    ticket = '{"body": "%s"}' % (r"\u9000" * 190_000)
    assert client.post("/v1/tickets", content=ticket, headers=bearer).status_code == 202


def test_the_docs_page_lists_every_route_and_loads_nothing_from_outside(whole_service):
    client, bearer = whole_service
    page = client.get("/docs", headers=bearer)
    for path in client.get("/openapi.json", headers=bearer).json()["paths"]:
        assert path in words(page)
    assert all(link.startswith(("/", "#", "data:")) for link in tree(page).xpath("//@src | //@href"))
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert page.headers["cache-control"] == "no-store"


def test_a_token_opens_no_page_and_a_session_no_api(inbox, api):
    assert api.get("/").url.path == "/sign-in"
    assert inbox.get("/v1/approvals").status_code == 401
    assert inbox.get("/openapi.json").status_code == 200


def test_sign_in_returns_only_to_our_own_pages(copilot):
    accounts.add_reviewer(copilot.store, "Zoë", PASSWORD)
    client = visitor(copilot, base_url="https://testserver")
    wanted = client.get("/approvals/APR-1?kind=refund").url.params["next"]
    response = sign_in(client, " ZOË ", next=wanted)
    assert response.headers["location"] == "/approvals/APR-1?kind=refund"
    assert {"HttpOnly", "SameSite=lax", "Secure"} <= set(response.headers["set-cookie"].split("; "))
    for elsewhere in ("//evil.example", "/\\evil.example", "https://evil.example", "/\t/evil.example"):
        assert sign_in(client, "zoë", next=elsewhere).headers["location"] == "/"
    assert sign_in(client, "zoë", csrf_token="made up").status_code == 403


def test_guessing_is_limited_without_locking_out_other_addresses(hold, database_url):
    copilot = hold(database_url=database_url)
    accounts.add_reviewer(copilot.store, "sam", PASSWORD)

    def guess(_):
        with pytest.raises((sessions.WrongPassword, sessions.TooManyAttempts)) as refusal:
            sessions.sign_in(copilot.store, "sam", "a guess", "testclient")
        return refusal.type

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(guess, range(12))).count(sessions.WrongPassword) == 5
    client = visitor(copilot)
    assert sign_in(client, "sam").status_code == 429
    assert sign_in(client, "no\x00body").status_code == 401
    assert sessions.find_session(copilot.store, sessions.sign_in(copilot.store, "sam", PASSWORD, "office"))
    copilot.now += timedelta(minutes=16)
    assert sign_in(client, "sam").status_code == 303


def test_a_session_ends_with_sign_out_time_a_new_password_or_removal(copilot):
    def sign_out(client):
        cookies = dict(client.cookies)
        client.post("/sign-out", data={"csrf_token": client.csrf})
        client.cookies = cookies

    endings = {
        "ann": sign_out,
        "bo": lambda _: setattr(copilot, "now", copilot.now + timedelta(days=8)),
        "cy": lambda _: accounts.set_password(copilot.store, "cy", "another password"),
        "di": lambda _: accounts.remove_reviewer(copilot.store, "di"),
    }
    for name, end in endings.items():
        client = signed_in(copilot, name)
        end(client)
        assert client.get("/").url.path == "/sign-in", name


def test_a_forged_or_signed_out_verdict_changes_nothing_and_keeps_the_text(copilot, inbox):
    page = inbox.get("/approvals/APR-1")
    forged = press(inbox, page, "approve", csrf_token=signed_in(copilot, "kim").csrf, reply="My long reply")
    inbox.cookies.clear()
    signed_out = press(inbox, page, "approve", reply="My long reply")
    assert (forged.status_code, signed_out.status_code) == (403, 401)
    assert "My long reply" in words(forged)
    assert "My long reply" in words(signed_out)
    assert copilot.records("pending")


def test_first_credentials_are_made_once_and_stored_as_hashes(database_url):
    stores = [Store.open(database_url) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda store: credentials.ensure_credentials(store, None), stores))
    [token], [password] = [m.token for m in made if m.token], [m.password for m in made if m.password]
    store = stores[0]
    session = sessions.sign_in(store, "admin", password, "here")
    with store.read() as connection:
        dump = str([connection.execute(table.select()).all() for table in metadata.tables.values()])
    assert "$argon2id$" in dump
    assert not any(secret in dump for secret in (token, password, session))
    assert credentials.token_matches(store, None, token)
    assert not credentials.token_matches(store, "from the settings", token)
    assert credentials.token_matches(store, "from the settings", "from the settings")
    for store in stores:
        store.close()


def test_a_database_outage_answers_503(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/unmounted/copilot.db")
    client = visitor(SimpleNamespace(store=store, review_rules=None), cookies={"copilot_session": "any"})
    assert client.get("/healthz").status_code == 200
    for path in ("/readyz", "/v1/events", "/"):
        response = client.get(path, headers={"authorization": f"Bearer {TOKEN}"})
        assert (response.status_code, response.headers["retry-after"]) == (503, "5")
        assert "database is not answering" in response.text
