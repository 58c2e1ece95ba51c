"""The HTTP service in this process, for any test of a page."""

import re

import lxml.html
from fastapi.testclient import TestClient

from approvals.access.accounts import add_reviewer
from approvals.web.app import create_app
from approvals.web.site import Site

TOKEN = "token-for-tests"
PASSWORD = "correct horse battery"
HOSTILE = '</textarea><script>alert(1)</script><img src=x onerror="alert(2)"> {{ 7*7 }}'
SIGN_IN_ALERT = "Someone signed in to our admin account from another country. I think we were hacked."


def visitor(copilot, **options):
    app = create_app(Site(copilot.store, copilot.review_rules, TOKEN))
    return TestClient(app, headers={"accept": "text/html"}, **options)


def signed_in(copilot, name="sam"):
    """A browser-like client. Its `csrf` is the value that a form must send as `csrf_token`."""
    add_reviewer(copilot.store, name, PASSWORD)
    client = visitor(copilot)
    assert sign_in(client, name).status_code == 303
    client.csrf = field(client.get("/"), "csrf_token")
    return client


def sign_in(client, name, password=PASSWORD, **more):
    form = {"name": name, "password": password, "csrf_token": field(client.get("/sign-in"), "csrf_token")}
    return client.post("/sign-in", data={**form, **more}, follow_redirects=False)


def field(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


def tree(response):
    return lxml.html.fromstring(response.text)


def words(response):
    return " ".join(tree(response).find(".//main").text_content().split())


def verdict_form(response):
    return tree(response).get_element_by_id("box")


def press(client, page, button, **typed):
    """Sends the record page's form as a browser without JavaScript would."""
    form = verdict_form(page)
    return client.post(form.action, data={**dict(form.form_values()), **typed, "do": button})


def previewed(page, side):
    return tree(page).xpath(f'//*[@data-live="{side}-preview"]')[0].find_class("letter")[0].text
