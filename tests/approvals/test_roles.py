from datetime import timedelta

import httpx2
import pytest
from joserfc.jwk import ECKey
from playwright.sync_api import expect

from approvals.access.accounts import add_reviewer, remove_reviewer, set_role
from approvals.access.oidc import OidcSettings
from approvals.access.roles import NotAllowed
from approvals.review.assignment import assign
from approvals.web.app import create_app
from approvals.web.site import Site
from tests.approvals.provider import provider, serving
from tests.approvals.web import PASSWORD, field, press, signed_in, tree, visitor, words
from tests.support.stores import command, url_of


def test_a_viewer_reads_every_page_and_changes_nothing_by_any_way(copilot, api):
    client = signed_in(copilot, "Vi")
    set_role(copilot.store, "vi", "viewer")
    for path in ("/", "/approvals/APR-1", "/tickets/T-1", "/dashboard", "/reports", "/parked", "/audit"):
        page = client.get(path)
        assert "Read only" in page.text
        assert tree(page).xpath("//main//form[@method='post']") == []
    for path in ("/approvals/APR-1", "/replies/pause", "/refunds/RF-1/paid", "/reruns", "/dashboard/level"):
        assert client.post(path, data={"csrf_token": client.csrf}).status_code == 403
    for path, body in (("approvals/APR-1/approve", {}), ("threads/T-1/note", {"text": "Hm."})):
        assert api.post(f"/v1/{path}", json={"reviewer": "VI", **body}).status_code == 403
    refused = command(
        "approvals", "approve", "APR-1", "--reviewer", "vi", status=1, database_url=url_of(copilot)
    )
    assert "is a viewer" in refused.output
    assert len(copilot.records("pending")) == 1
    assert client.post("/sign-out", data={"csrf_token": client.csrf}).url.path == "/sign-in"


def test_the_records_of_a_removed_reviewer_are_free_for_others(copilot, inbox):
    add_reviewer(copilot.store, "Kim", PASSWORD)
    assign(copilot.store, "APR-1", "kim")
    assert inbox.get("/next").url.path == "/"
    remove_reviewer(copilot.store, "Kim")
    assert inbox.get("/next").url.path == "/approvals/APR-1"


def test_a_record_that_was_passed_over_does_not_come_back_after_each_verdict(copilot, inbox):
    for _ in range(3):
        copilot.send("Do you sponsor football clubs?")
    copilot.now += timedelta(hours=1)
    assert press(inbox, inbox.get("/approvals/APR-2"), "close").url.path == "/approvals/APR-3"
    copilot.send("I want to speak to a human.")
    assert press(inbox, inbox.get("/approvals/APR-3"), "close").url.path == "/approvals/APR-5"


def test_a_ceiling_holds_for_the_order_as_a_whole_and_in_other_currencies(copilot, api):
    client = signed_in(copilot)
    command("reviewers", "role", "sam", "reviewer", "--ceiling", "usd 250", database_url=url_of(copilot))
    refused = press(client, client.get("/approvals/APR-1"), "approve")
    assert (refused.status_code, "ceiling for sam is USD 250.00" in words(refused)) == (403, True)
    assert [row.state for row in copilot.ledger()] == ["awaiting_approval"]
    assert api.post("/v1/dashboard/level", json={"reviewer": "sam", "level": 80}).status_code == 403

    add_reviewer(copilot.store, "eva", PASSWORD, ceilings=["EUR 9000"])
    with pytest.raises(NotAllowed):
        copilot.settle("APR-1", amount="10", reviewer="eva")
    copilot.settle("APR-1", amount="250")
    copilot.send("Yes", thread="T-1")
    copilot.send("Please refund $100 on ORD-88.")
    with pytest.raises(NotAllowed, match=r"would come to USD 350\.00"):
        copilot.settle("APR-2")
    assert api.post("/v1/approvals/APR-2/approve", json={"reviewer": "no account"}).status_code == 200


def test_behind_a_proxy_each_client_has_its_own_sign_in_limit(copilot):
    add_reviewer(copilot.store, "sam", PASSWORD)
    client = visitor(copilot, client=("172.18.0.1", 1), follow_redirects=False)
    form = {"name": "sam", "csrf_token": field(client.get("/sign-in"), "csrf_token")}

    def attempt(password, forwarded):
        sent = {"x-forwarded-for": forwarded}
        return client.post("/sign-in", data={**form, "password": password}, headers=sent).status_code

    assert [attempt("wrong", f"10.0.0.{n}, 203.0.113.9") for n in range(6)] == [401] * 5 + [429]
    assert attempt(PASSWORD, "203.0.113.10") == 303


def test_single_sign_on(copilot, browser):
    add_reviewer(copilot.store, "kim@acme.example", None, "viewer")
    add_reviewer(copilot.store, "boss@acme.example", PASSWORD, "admin")
    with provider() as mock:
        settings = OidcSettings(oidc_issuer=mock.url, oidc_client_id="desk", oidc_client_secret="secret")
        with serving(create_app(Site(copilot.store, copilot.review_rules, oidc=settings))) as url:
            kim = mock.claims = {"sub": "1", "email": "Kim@acme.example", "email_verified": True}
            page = browser.new_page(base_url=url)
            page.goto("/approvals/APR-1")
            page.get_by_role("link", name="Use single sign-on").click()
            expect(page).to_have_url(f"{url}/approvals/APR-1")
            expect(page.locator(".who")).to_contain_text("kim@acme.example Read only")
            page.close()

            with httpx2.Client(base_url=url, follow_redirects=True, trust_env=False) as client:

                def status(**claims):
                    mock.claims = kim | claims
                    client.cookies.clear()
                    return client.get("/sign-in/oidc").status_code

                assert status(email="renamed@acme.example") == 200
                for email in ("kim@acme.example", "boss@acme.example", "stranger@acme.example"):
                    assert status(sub="2", email=email) == 403
                for wrong in (
                    {"aud": "other"},
                    {"nonce": "old"},
                    {"exp": 1},
                    {"iss": "https://other.example"},
                ):
                    assert status(**wrong) == 401
                assert client.get("/sign-in/oidc/callback?code=c&state=unasked").status_code == 401
                add_reviewer(copilot.store, "lee@acme.example", None)
                assert status(sub="3", email="lee@acme.example", email_verified=False) == 403
                mock.key = ECKey.generate_key("P-256", {"kid": "1"})
                assert status() == 401
