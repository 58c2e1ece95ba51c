import uuid

import pytest

from infra.store import Store
from tests.producers.fake_oauth import SignInService
from tests.producers.servers import HOST, PASSWORD, Authority, Dovecot, SmtpServer
from tests.producers.support import SUPPORT, Office
from tests.support.copilot import order


@pytest.fixture
def configure(monkeypatch):
    def set_all(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SUPPORT_COPILOT_{name.upper()}", "" if value is None else str(value))

    return set_all


@pytest.fixture
def any_store(database_url):
    opened = Store.open(database_url)
    yield opened
    opened.close()


@pytest.fixture
def make_office(make_copilot, configure):
    def make(database_url=None, **settings):
        configure(**settings)
        return Office(make_copilot(order(), order("ORD-88", "450.00"), database_url=database_url))

    return make


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="session")
def sign_in_service():
    with SignInService().running() as service:
        yield service


@pytest.fixture(scope="session")
def dovecot(authority, sign_in_service):
    with Dovecot(authority, sign_in_service.url) as server:
        yield server


@pytest.fixture
def mailbox(dovecot, authority, configure):
    """A client on a new mailbox, which the settings point at."""
    user = uuid.uuid4().hex
    configure(
        imap_url=f"imaps://{HOST}:{dovecot.port}",
        imap_user=user,
        imap_password=PASSWORD,
        imap_since="2026-07-01",
        mail_ca_file=authority.file,
    )
    with dovecot.client(user) as client:
        yield client


@pytest.fixture
def smtp(authority, configure):
    with SmtpServer(authority) as server:
        configure(
            smtp_url=server.url,
            smtp_user="support",
            smtp_password=PASSWORD,
            mail_from=f"Shop Support <{SUPPORT}>",
            mail_ca_file=authority.file,
        )
        yield server
