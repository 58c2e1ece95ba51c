from datetime import timedelta

import pytest

from approvals.access.accounts import add_reviewer, change_reviewer
from approvals.access.roles import NotAllowed
from tests.approvals.web import PASSWORD, field, press, signed_in, tree, visitor, words
from tests.support.stores import command, url_of


def test_a_viewer_reads_every_page_and_changes_nothing_by_any_way(copilot, api):
    client = signed_in(copilot, "Vi")
    add_reviewer(copilot.store, "boss", PASSWORD, "admin")
    change_reviewer(copilot.store, "vi", role="viewer")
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


def test_a_record_that_was_passed_over_does_not_come_back_after_each_verdict(copilot, inbox):
    for _ in range(3):
        copilot.send("Do you sponsor football clubs?")
    copilot.now += timedelta(hours=1)
    assert press(inbox, inbox.get("/approvals/APR-2"), "close").url.path == "/approvals/APR-3"
    copilot.send("I want to speak to a human.")
    assert press(inbox, inbox.get("/approvals/APR-3"), "close").url.path == "/approvals/APR-5"


def test_a_ceiling_holds_for_the_order_as_a_whole_and_in_other_currencies(copilot, api):
    client = signed_in(copilot)
    add_reviewer(copilot.store, "boss", PASSWORD, "admin")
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
