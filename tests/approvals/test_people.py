from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from approvals.access.accounts import add_reviewer, change_reviewer, find_person, list_people, remove_reviewer
from approvals.access.teams import teams_of
from approvals.commands import Assign
from approvals.reporting.audit import ENTRIES
from infra.errors import Refused
from infra.store import Store
from tests.approvals.web import HOSTILE, PASSWORD, field, sign_in, signed_in, tree, visitor, words
from tests.support.stores import command, everything, url_of

PEOPLE, NEW_PASSWORD = "/settings/people", "a quite different one"


def post(client, path, **form):
    return client.post(path, data={"csrf_token": client.csrf, **form})


def audited(copilot):
    with copilot.store.read() as connection:
        rows = connection.execute(ENTRIES.order_by("id"))
        return [(row.actor, row.action, row.subject, row.note) for row in rows if row.kind == "account"]


def shown_password(page):
    return tree(page).find_class("password")[0].text


def test_an_admin_adds_changes_resets_and_removes_and_each_step_is_audited(copilot):
    admin, kim = signed_in(copilot), visitor(copilot)
    first = shown_password(
        post(admin, f"{PEOPLE}/add", name="Kim", ceiling="usd 1,500.00, EUR 40", teams=["billing"])
    )
    assert sign_in(kim, "kim", first).status_code == 303
    assert first not in str(everything(copilot.store))
    post(admin, f"{PEOPLE}/person", name="Kim", role="viewer", teams=["vip", "Billing", "billing"])
    with copilot.store.read() as connection:
        assert (teams_of(connection, "KIM"), teams_of(connection, "nobody")) == (["Billing", "vip"], [])
    second = shown_password(post(admin, f"{PEOPLE}/password", name="Kim"))
    assert kim.get(PEOPLE).url.path == "/sign-in"
    assert [sign_in(kim, "kim", each).status_code for each in (first, second)] == [401, 303]
    assert "Not signed in yet" in words(post(admin, f"{PEOPLE}/add", name="Lee@Acme.example", sso="true"))
    post(admin, f"{PEOPLE}/remove", name="Kim")

    assert kim.get(PEOPLE).url.path == "/sign-in"
    added = "Reviewer, up to EUR 40.00; USD 1,500.00, in billing."
    assert audited(copilot)[1:] == [
        ("sam", "added", "Kim", added),
        ("sam", "changed", "Kim", f"Now: Viewer, in Billing and vip. Before: {added}"),
        ("sam", "password_reset", "Kim", None),
        ("sam", "invited", "lee@acme.example", "Reviewer."),
        ("sam", "removed", "Kim", "Before: Viewer, in Billing and vip."),
    ]
    assert "Password reset Kim" in words(admin.get("/audit"))


def test_a_form_saved_as_it_was_shown_changes_nothing(copilot):
    admin, name = signed_in(copilot), f"a/b?{HOSTILE}"
    ceilings = ["USD 1500", "JPY 50000", "KWD 1", "BHD 1000", "EUR 0"]
    added = add_reviewer(copilot.store, name, PASSWORD, None, ceilings, [HOSTILE])
    [link] = [href for href in tree(admin.get(PEOPLE)).xpath("//td/a/@href") if "sam" not in href]
    page = tree(admin.get(link))
    [form] = page.xpath(f"//form[@action='{PEOPLE}/person']")

    assert admin.post(form.action, data=dict(form.form_values())).status_code == 200
    assert page.xpath("//main//script | //main//img") == []
    with copilot.store.read() as connection:
        assert find_person(connection, name).account == added
    assert [action for _, action, _, _ in audited(copilot)] == ["added", "added"]


def test_only_an_admin_manages_people(copilot):
    add_reviewer(copilot.store, "boss", PASSWORD)
    kim = signed_in(copilot, "kim")
    assert "boss" in words(kim.get(PEOPLE))
    for path in ("add", "person", "password", "remove"):
        assert post(kim, f"{PEOPLE}/{path}", name="kim", role="admin").status_code == 403


def test_mistakes_are_refused_alike_by_page_and_command(copilot):
    admin = signed_in(copilot)
    add_reviewer(copilot.store, "invited@acme.example", None, "admin")
    for path, form, arguments, cause in (
        ("remove", {"name": "sam"}, ["remove", "sam"], "is the last admin"),
        ("person", {"name": "sam", "role": "viewer"}, ["role", "sam", "viewer"], "is the last admin"),
        (
            "add",
            {"name": "Kim", "ceiling": "USX 500"},
            ["add", "Kim", "--ceiling", "USX 500"],
            "USX is not a",
        ),
        ("add", {"name": "notanemail", "sso": "true"}, ["add", "notanemail", "--sso"], "their email address"),
    ):
        page = post(admin, f"{PEOPLE}/{path}", **form)
        assert (cause in words(page), field(page, "name")) == (True, form["name"])
        status = {409: 1, 422: 2}[page.status_code]
        assert cause in command("reviewers", *arguments, status=status, database_url=url_of(copilot)).output
    assert len(audited(copilot)) == 2


def test_two_admins_cannot_both_step_down(database_url):
    def step_down(name):
        with closing(Store.open(database_url)) as own, suppress(Refused):
            change_reviewer(own, name, role="viewer")

    with closing(Store.open(database_url)) as store:
        for name in "ab":
            add_reviewer(store, name, PASSWORD, "admin")
        with ThreadPoolExecutor() as pool:
            list(pool.map(step_down, "ab"))
        with store.read() as connection:
            assert sorted(person.account.role for person in list_people(connection)) == ["admin", "viewer"]


@pytest.mark.parametrize(
    "leave", [remove_reviewer, lambda store, name: change_reviewer(store, name, role="viewer")]
)
def test_the_work_of_someone_who_leaves_is_free_and_their_customers_get_replies(copilot, api, leave):
    add_reviewer(copilot.store, "boss", PASSWORD)
    add_reviewer(copilot.store, "Zoë", PASSWORD)
    copilot.run(Assign("APR-1", "Zoë"))
    for thread, reviewer in (("hers", "ZOË"), ("his", "boss")):
        copilot.send("I want to speak to a human.", thread=thread)
        copilot.settle(
            copilot.records("pending")[-1].approval_id, reply="Hello.", reviewer=reviewer, keep_thread=True
        )

    assert str(leave(copilot.store, "zoë")) == "1 conversation and 1 waiting request"

    assert api.get("/v1/approvals/APR-1").json()["assignee"] is None
    hers, his = (copilot.send("How long does shipping take?", thread=thread) for thread in ("hers", "his"))
    assert ("business days" in hers.reply, "business days" in his.reply) == (True, False)


def test_a_viewer_changes_their_own_password_and_their_other_sessions_end(copilot):
    add_reviewer(copilot.store, "boss", PASSWORD)
    here, elsewhere = signed_in(copilot, "vi"), visitor(copilot)
    change_reviewer(copilot.store, "vi", role="viewer")
    sign_in(elsewhere, "vi")
    form = {"current": PASSWORD, "new": NEW_PASSWORD, "again": NEW_PASSWORD}
    assert here.post("/settings/account", data=form).status_code == 403
    for wrong, status in (
        ({"current": "no"}, 403),
        ({"again": "slip"}, 422),
        ({"new": "a", "again": "a"}, 422),
    ):
        assert post(here, "/settings/account", **form | wrong).status_code == status

    assert "Your password is changed" in words(post(here, "/settings/account", **form))

    assert elsewhere.get("/settings/account").url.path == "/sign-in"
    assert [sign_in(elsewhere, "vi", each).status_code for each in (PASSWORD, NEW_PASSWORD)] == [401, 303]
    assert audited(copilot)[-1] == ("vi", "password_changed", "vi", None)


def test_guesses_at_the_current_password_count_as_failed_sign_ins(copilot):
    client = signed_in(copilot)
    tries = [
        post(client, "/settings/account", current=guess, new=NEW_PASSWORD, again=NEW_PASSWORD).status_code
        for guess in (*"abcde", PASSWORD)
    ]
    assert (tries, sign_in(visitor(copilot), "sam").status_code) == ([403] * 5 + [429], 429)
