"""The real commands, in processes of their own, and the inbox in Chromium."""

import re
import signal
import socket
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from tests.approvals.receiver import SECRET
from tests.approvals.web import HOSTILE, SIGN_IN_ALERT
from tests.support.cli import run, started
from tests.support.servers import wait_until


def address(process, log):
    def announced():
        assert process.poll() is None, log.read_text()
        return re.search(r" at (http://127\.0\.0\.1:\d+)", log.read_text())

    return wait_until(announced, "the server")[1]


def printed(log, label):
    return re.search(rf"{label}: +(\S+)", log.read_text())[1]


@pytest.mark.long
def test_a_reviewer_grants_part_of_a_refund_in_the_demo(browser, hook, tmp_path):
    log = tmp_path / "log"
    Path(".env").write_text(
        f"SUPPORT_COPILOT_NOTIFY_URL={hook.url}\nSUPPORT_COPILOT_NOTIFY_SECRET={SECRET}\n"
    )
    with started("demo", "--serve", "--port", 0, log=log, notify_slack_url=hook.url) as demo:
        url = address(demo, log)
        ticket = {"subject": HOSTILE, "body": f"{SIGN_IN_ALERT} {HOSTILE}", "customer_email": "x@y.example"}
        bearer = {"authorization": f"Bearer {printed(log, 'API token')}"}
        assert httpx2.post(f"{url}/v1/tickets", json=ticket, headers=bearer).status_code == 202

        page, trouble = browser.new_page(base_url=url), []
        for event in ("console", "dialog", "pageerror"):
            page.on(event, lambda happening: trouble.append(str(happening)))
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request.url))
        page.goto("/")
        page.get_by_label("Name").fill(printed(log, "Reviewer"))
        page.get_by_label("Password").fill(printed(log, "Password"))
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Wrong plan").first.click()
        page.wait_for_selector("form.live")
        page.keyboard.press("a")
        page.keyboard.type("150")
        letter = page.locator(".approve .letter")
        expect(letter).to_contain_text("USD 150.00")
        shown = letter.text_content()
        page.get_by_role("button", name="Approve USD 150.00").click()
        page.get_by_role("link", name="See it").click()
        expect(page.locator("li.ours > .text")).to_have_text(shown)

        wait_until(lambda: httpx2.get(f"{url}/v1/approvals?q=onerror", headers=bearer).json()["approvals"])
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto("/?q=onerror&kind=security")
        page.keyboard.press("j")
        page.keyboard.press("Enter")
        expect(page.locator(".theirs")).to_contain_text(HOSTILE)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert trouble == []

        plain = browser.new_context(
            java_script_enabled=False, storage_state=page.context.storage_state()
        ).new_page()
        plain.goto(page.url)
        plain.get_by_role("radiogroup").get_by_text("Reject").click()
        plain.get_by_label("For the audit log").fill("Not the account's owner")
        plain.get_by_role("button", name="Reject and send").click()
        expect(plain.get_by_role("status")).to_contain_text("rejected")

        demo.send_signal(signal.SIGINT)
        assert demo.wait(60) == 0
    assert hook.requests == []
    assert not Path(".support-copilot").exists()


def test_up_shows_its_credentials_once_decides_tickets_and_stops_cleanly(hook, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    with started("up", "--port", 0, log=first, notify_slack_url=hook.url) as up:
        url = address(up, first)
        bearer = {"authorization": f"Bearer {printed(first, 'API token')}"}
        httpx2.post(f"{url}/v1/tickets", json={"ticket_id": "T-1", "body": SIGN_IN_ALERT}, headers=bearer)
        wait_until(lambda: hook.requests, "the notification")
        up.terminate()
        assert up.wait(60) == 0

    with socket.socket() as no_redis:
        no_redis.bind(("127.0.0.1", 0))
        broker = f"redis://127.0.0.1:{no_redis.getsockname()[1]}/0"
        with started("serve", "--port", httpx2.URL(url).port, log=second, broker_url=broker) as serve:
            assert address(serve, second) == url
            assert httpx2.get(f"{url}/readyz").status_code == 200
            assert httpx2.get(f"{url}/v1/tickets/T-1", headers=bearer).json()["decision"]["requires_approval"]
            assert "already in use" in run("up", "--port", httpx2.URL(url).port, status=1).stderr
            serve.send_signal(signal.SIGINT)
            assert serve.wait(60) == 0
    assert not re.search("Password|token", second.read_text())
