"""A trial extension through the real service: mail in, the example API, and mail out."""

import re
from datetime import UTC, datetime
from pathlib import Path

import httpx2
import pytest

from tests.producers.support import mail
from tests.support import cli
from tests.support.copilot import ANA
from tests.support.example_api import SECRET, ExampleApi
from tests.support.fake_llm import FakeLlm, Reply, close
from tests.support.procedures import MORE_TIME, propose
from tests.support.servers import free_port, wait_until


def proposes_on_request(request):
    return Reply([*[propose(days=7)] * (MORE_TIME in request.ticket["body"]), close("account")])


@pytest.mark.long
def test_a_trial_is_extended_once_by_a_yes_and_once_by_the_link(mailbox, smtp, reader):
    def arrive(body, **headers):
        headers["authentication_results"] = "mx.shop.example; dmarc=pass header.from=acme.example"
        mailbox.append("INBOX", mail(body, subject="Our trial", **headers), msg_time=datetime.now(UTC))

    def received(words, number=1):
        def found():
            return [each for each in smtp.mails if each["To"] == ANA and words in each.get_content()][
                number - 1 :
            ]

        return wait_until(found, words)[0]

    url, log = f"http://127.0.0.1:{(port := free_port())}", Path("log")
    with ExampleApi() as api, FakeLlm(proposes_on_request) as llm:
        settings = {"policy": api.write_policy("policy"), "procedures_secret": SECRET, "public_url": url}
        settings |= {"mail_authserv_ids": "mx.shop.example"}
        settings |= {"auto_send": "*:*", "imap_poll_seconds": 0.2, "api_token": "t" * 20, **llm.settings()}
        with cli.started("up", "--port", port, log=log, **settings):
            arrive(MORE_TIME, message_id="<one@acme.example>")
            offer = received("by 7 days")
            arrive("Yes please", message_id="<two@acme.example>", in_reply_to=offer["Message-ID"])
            received("now ends on 2026-07-17")

            arrive(MORE_TIME, message_id="<three@acme.example>")
            link = re.search(rf"{url}/confirm/\S+", received("by 7 days", 2).get_content())[0]
            with httpx2.Client(trust_env=False) as browser:
                assert "ends on 2026-07-17, by 7 days" in browser.get(link).text
                assert len(api.runs) == 1
                browser.post(link).raise_for_status()
                received("now ends on 2026-07-24")
                events = browser.get(
                    f"{url}/v1/events", headers={"authorization": f"Bearer {'t' * 20}"}
                ).json()

    assert [event["type"] for event in events["events"]].count("action.done") == len(api.runs) == 2
    assert link.rpartition("/")[2] not in log.read_text()
