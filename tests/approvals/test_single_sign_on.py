from contextlib import ExitStack

import httpx2
import pytest
from joserfc.jwk import ECKey

from approvals.access.accounts import add_reviewer, change_reviewer, list_people, remove_reviewer
from approvals.access.oidc import OidcSettings
from approvals.web.app import create_app
from approvals.web.site import Site
from infra.settings import SettingsInvalid
from tests.approvals.provider import provider, serving
from tests.approvals.web import PASSWORD, words

KIM = {"sub": "1", "email": "Kim@acme.example", "email_verified": True}


@pytest.fixture
def start(copilot):
    """Returns the provider, whose `sign_in(claims)` gives the page that the person ends on."""
    add_reviewer(copilot.store, "boss@acme.example", PASSWORD, "admin")
    add_reviewer(copilot.store, "kim@acme.example", None, "admin")
    with ExitStack() as stack:

        def started(**more):
            mock = stack.enter_context(provider())
            settings = OidcSettings(
                oidc_issuer=mock.url, oidc_client_id="desk", oidc_client_secret="secret", **more
            )
            url = stack.enter_context(
                serving(create_app(Site(copilot.store, copilot.review_rules, oidc=settings)))
            )
            client = stack.enter_context(httpx2.Client(base_url=url, follow_redirects=True, trust_env=False))

            def sign_in(claims, user_info=None):
                mock.claims, mock.user_info = claims, user_info
                client.cookies.clear()
                return client.get("/sign-in/oidc?next=/settings/account")

            mock.sign_in, mock.client = sign_in, client
            return mock

        yield started


def people(copilot):
    with copilot.store.read() as connection:
        return {person.account.name: person.signs_in for person in list_people(connection)}


def test_an_invitation_is_taken_once_and_then_follows_the_subject(start):
    mock = start()
    assert "kim@acme.example RoleAdmin" in words(mock.sign_in(KIM))
    assert "kim@acme.example" in words(mock.sign_in({"sub": "1", "email": "renamed@acme.example"}))
    for email in ("kim@acme.example", "boss@acme.example", "stranger@acme.example"):
        assert mock.sign_in(KIM | {"sub": "2", "email": email}).status_code == 403
    for wrong in ({"aud": "other"}, {"nonce": "old"}, {"exp": 1}, {"iss": "https://other.example"}):
        assert mock.sign_in(KIM | wrong).status_code == 401
    assert mock.client.get("/sign-in/oidc/callback?code=c&state=unasked").status_code == 401
    mock.key = ECKey.generate_key("P-256", {"kid": "1"})
    assert mock.sign_in(KIM).status_code == 401


def test_an_address_that_is_not_proved_claims_no_account(start, copilot):
    mock, bare = start(), {"sub": "1", "email": "kim@acme.example"}
    for claims, user_info, status in (
        (bare, bare, 403),
        (KIM | {"email_verified": False}, KIM, 403),
        (bare | {"xms_edov": False}, KIM, 403),
        (KIM | {"xms_edov": "0"}, KIM, 403),
        ({"sub": "1", "xms_edov": True}, bare, 403),
        (bare, KIM | {"email_verified": "false"}, 403),
        (bare, KIM | {"email": "own@acme.example"}, 403),
        (KIM | {"email": "\N{KELVIN SIGN}im@acme.example"}, None, 403),
        (bare, KIM | {"sub": "2"}, 401),
        (bare, None, 401),
    ):
        assert mock.sign_in(claims, user_info).status_code == status, (claims, user_info)
    assert "xms_edov" in words(mock.sign_in(bare, bare))
    assert people(copilot)["kim@acme.example"] == "invited"


def test_proof_may_come_from_user_info_or_from_entras_claim(start, copilot):
    mock = start(oidc_new_role="viewer")
    for name, claims in (("okta", {"email": "okta@acme.example"}), ("thin", {})):
        user_info = {"sub": name, "email": f"{name}@acme.example", "email_verified": True}
        assert f"{name}@acme.example RoleViewer" in words(mock.sign_in({"sub": name, **claims}, user_info))
    assert mock.sign_in({"sub": "1", "email": "kim@acme.example", "xms_edov": True}).status_code == 200


def test_google_vouches_only_for_its_own_addresses_and_admits_no_strangers(start, monkeypatch):
    mock = start(oidc_new_role="viewer")
    monkeypatch.setattr("approvals.access.oidc._GOOGLE", (mock.url,))
    assert "Google Workspace" in words(mock.sign_in(KIM))
    assert mock.sign_in(KIM | {"hd": "acme.example"}).status_code == 200
    assert "OIDC_DOMAINS" in words(mock.sign_in(KIM | {"sub": "2", "email": "anybody@gmail.com"}))


def test_only_the_allowed_domains_sign_in(start, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_OIDC_DOMAINS", "@Acme.example, acme.test")
    mock = start(oidc_new_role="viewer")
    for email, status in (("a@ACME.test", 200), ("a@notacme.example", 403), ("a@acme.example.org", 403)):
        assert mock.sign_in(KIM | {"sub": email, "email": email}).status_code == status
    monkeypatch.setenv("SUPPORT_COPILOT_OIDC_DOMAINS", "https://acme.example")
    with pytest.raises(SettingsInvalid, match="OIDC_DOMAINS: write domains"):
        OidcSettings.load()


def test_a_removed_person_gets_no_new_account_until_they_are_invited_again(start, copilot):
    mock = start(oidc_new_role="reviewer")
    assert mock.sign_in(KIM).status_code == 200
    change_reviewer(copilot.store, "kim@acme.example", role="reviewer", ceilings=["USD 50"])
    remove_reviewer(copilot.store, "kim@acme.example")
    for changed in ({}, {"email": "renamed@acme.example"}, {"sub": "2"}):
        assert mock.sign_in(KIM | changed).status_code == 403
    assert list(people(copilot)) == ["boss@acme.example"]
    add_reviewer(copilot.store, "kim@acme.example", None)
    assert mock.sign_in(KIM).status_code == 200
