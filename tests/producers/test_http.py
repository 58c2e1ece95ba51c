import asyncio
import json
from contextlib import suppress
from urllib.parse import unquote_to_bytes, urlencode

import pytest
from fastapi import HTTPException, Request
from hypothesis import given, settings
from hypothesis import strategies as st

from infra.contracts.ticket import MAX_BODY_LENGTH
from infra.store import tables
from infra.store.conversation_tables import attachments
from producers.limits import MIB, RateLimit, json_object, read_body
from producers.mail.posted import NoRawMail, raw_mail
from tests.producers.support import intake_client, mail, rows, stored_tickets
from tests.support.stores import mail_with

TOKEN = {"authorization": "Bearer token"}
HOOK, SECRET = "/hooks/mail/mime", "a-long-hook-secret"
FORM = "application/x-www-form-urlencoded"


def post_ticket(client, body):
    return client.post(
        "/v1/tickets", content=body if isinstance(body, str) else json.dumps(body), headers=TOKEN
    )


@pytest.fixture
def hook(store, configure):
    configure(mail_hook_secret=SECRET)
    client = intake_client(store)
    client.auth = ("provider", SECRET)
    return client


def test_a_ticket_is_stored_once_and_a_reused_id_conflicts(store):
    client = intake_client(store)
    answers = [post_ticket(client, {"ticket_id": "T-1", "body": body}) for body in ("one", "one", "two")]

    assert [answer.status_code for answer in answers] == [202, 200, 409]
    assert answers[0].json() == {"ticket_id": "T-1", "thread_id": "T-1", "repeat": False}
    assert client.post("/v1/tickets", json={"body": "no token"}).status_code == 401
    assert [ticket.body for ticket in stored_tickets(store)] == ["one"]
    operation = client.app.openapi()["paths"]["/v1/tickets"]["post"]
    assert operation["requestBody"]["content"]["application/json"]["schema"]["required"] == ["body"]


def test_a_refusal_names_its_cause_and_the_longest_ticket_is_kept_whole(store):
    client = intake_client(store)
    causes = {
        "body: Field required": {},
        "customer_email: not an email address": {"body": "", "customer_email": "ana"},
        "body: String should have at most 200000": {"body": "x" * (MAX_BODY_LENGTH + 1)},
        "not valid JSON": "{",
        "one JSON object": "[]",
        "not finite": '{"body": "", "score": NaN}',
        "50 levels": '{"body": "", "a": ' + "[" * 60 + "]" * 60 + "}",
        "levels deep": "[" * 100_000,
    }
    for cause, body in causes.items():
        answer = post_ticket(client, body)
        assert (answer.status_code, cause in answer.json()["detail"]) == (422, True), cause
    assert post_ticket(client, {"body": "", "pad": "x" * 4 * MIB}).status_code == 413

    assert post_ticket(client, {"body": "😀" * MAX_BODY_LENGTH}).status_code == 202
    assert [len(ticket.body) for ticket in stored_tickets(store)] == [MAX_BODY_LENGTH]


def test_a_body_without_a_length_is_refused_as_soon_as_it_passes_the_limit():
    chunks = []

    async def endless():
        chunks.append(b"x" * MIB)
        return {"type": "http.request", "body": chunks[-1], "more_body": True}

    with pytest.raises(HTTPException, match="413"):
        asyncio.run(read_body(Request({"type": "http", "headers": []}, endless), 2 * MIB))
    assert len(chunks) == 3


def test_the_rate_limit_says_when_to_return_and_strangers_do_not_use_it_up(store, configure):
    configure(requests_per_minute=1)
    client = intake_client(store)
    client.post("/v1/tickets", json={"body": "no token"})

    first, second = (post_ticket(client, {"body": body}) for body in "ab")

    assert (first.status_code, second.status_code, len(stored_tickets(store))) == (202, 429, 1)
    assert 0 < int(second.headers["retry-after"]) <= 60


def test_the_rate_limit_refills():
    now = [0.0]
    limit = RateLimit(60, lambda: now[0])
    for _ in range(60):
        limit.admit()
    now[0] += 1
    limit.admit()
    with pytest.raises(HTTPException, match="429"):
        limit.admit()


def test_the_mail_hook_is_closed_without_its_secret(store, hook, configure):
    for auth in (None, ("provider", "wrong"), (SECRET, "")):
        assert hook.post(HOOK, content=mail(), auth=auth).status_code == 401
    assert hook.post(HOOK, content=mail(), auth=None, headers={"authorization": "Basic !"}).status_code == 401
    configure(mail_hook_secret=None)

    assert intake_client(store).post(HOOK, content=mail(), auth=("", "")).status_code == 404
    assert stored_tickets(store) == []


def test_each_providers_post_gives_the_same_one_ticket(store, hook):
    text = "朱镕基 & 1+1=100%"
    raw = mail(text.encode("gbk"), charset="gb2312", message_id="<a@x>")
    requests = [
        {"files": {"to": (None, b"support@shop.example"), "email": (None, raw)}},
        {"content": urlencode({"sender": "x", "body-mime": raw}), "headers": {"content-type": FORM}},
        {"files": {"body-mime": ("mail.eml", raw)}},
        {"json": {"MessageID": "postmark-1", "RawEmail": mail(text, message_id="<a@x>").decode()}},
        {"content": raw, "headers": {"content-type": "message/rfc822"}},
    ]

    assert [hook.post(HOOK, **request).json()["result"] for request in requests] == ["stored"] + [
        "repeat"
    ] * 4
    assert [ticket.body.strip() for ticket in stored_tickets(store)] == [text]


def test_the_hook_keeps_a_mails_files_once(store, hook):
    for _ in range(2):
        hook.post(HOOK, json={"RawEmail": mail_with({"a.bin": bytes(range(256))}).decode()})

    assert [(row.name, row.content) for row in rows(store, attachments)] == [("a.bin", bytes(range(256)))]


def test_the_mailboxs_trusted_server_vouches_for_nothing_on_the_hook(store, configure):
    configure(
        mail_hook_secret=SECRET,
        mail_authserv_ids="mx.mailbox.example",
        mail_hook_authserv_ids="mx.hook.example",
    )
    for server in ("mx.mailbox.example", "mx.hook.example"):
        raw = mail(authentication_results=f"{server}; dmarc=pass header.from=acme.example")
        intake_client(store).post(HOOK, content=raw, auth=("", SECRET))

    assert [ticket.sender_verified for ticket in stored_tickets(store)] == [False, True]


def test_what_is_posted_but_unusable_is_kept_whole(store, hook):
    garbage = bytes(range(256))
    assert hook.post(HOOK, content=garbage).json()["result"] == "parked"
    refusal = hook.post(HOOK, json={"TextBody": "Hello"})

    assert (refusal.status_code, "RawEmail" in refusal.text) == (422, True)
    assert [unquote_to_bytes(row.raw) for row in rows(store, tables.parked)] == [
        garbage,
        refusal.request.content,
    ]


@settings(max_examples=30)
@given(st.binary(min_size=1, max_size=40), st.sampled_from([1, 3, 9000]))
def test_an_encoded_form_gives_back_every_byte(piece, times):
    raw = (piece * times)[:80_000]

    assert raw_mail(FORM, urlencode({"a": "b", "body-mime": raw, "c": "d"}).encode()) == raw


_PIECES = [
    b"--b",
    b"--",
    b"\r\n",
    b"Content-Disposition: form-data; ",
    b'name="email"',
    b"; filename=x",
    b"email=",
]
_PIECES += [
    b"Content-Transfer-Encoding: base64",
    b"%",
    b"&",
    b'{"RawEmail":',
    b'"\\ud800"',
    b"}",
    b"[",
    b"1e999",
]
_PART = b'--b\r\nContent-Disposition: form-data; name="email"'


@given(
    st.sampled_from([FORM, "application/json", "multipart/form-data; boundary=b", "multipart/form-data"])
    | st.text(st.characters(max_codepoint=255)),
    st.lists(st.sampled_from([*_PIECES, _PART, b"\r\n\r\n", b"\r\n--b--"]) | st.binary(max_size=4)).map(
        b"".join
    ),
)
def test_any_post_is_read_or_refused_with_a_cause(content_type, body):
    with suppress(NoRawMail):
        assert isinstance(raw_mail(content_type, body), bytes)
    with suppress(HTTPException):
        assert isinstance(json_object(body), dict)
