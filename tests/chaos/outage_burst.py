"""A burst of reports of one fault among other tickets, on real servers, with workers killed on the way."""

import argparse
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from tests.approvals.receiver import SECRET, receiver
from tests.chaos.deployment import SERVERS, Deployment
from tests.support.outages import NOTICE, REPORTS

QUESTIONS = ("How long does shipping take?", "How do I change my password?", "What is your refund policy?")
_PATIENCE_SECONDS = 600
_WITH_NOTICE = "messages WHERE text LIKE :notice"


def wait_for(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the deployment made too little progress")
        time.sleep(0.2)


def tickets(count):
    for number in range(count):
        for kind, texts in (("report", REPORTS), ("other", QUESTIONS)):
            sender = f"{kind}@firm{number}.example"
            yield {
                "ticket_id": f"{kind}-{number}",
                "customer_email": sender,
                "body": texts[number % len(texts)],
            }


def burst(deployment, api, count):
    """The notice is written half-way, so some get it afterwards and some as their first reply."""

    def submit(ticket):
        api.post("/v1/tickets", json=ticket).raise_for_status()

    with ThreadPoolExecutor(4) as senders:
        submitted = senders.map(submit, tickets(count))
        wait_for(lambda: deployment.count("decisions") >= count // 2)
        deployment.workers[0].process.kill()
        wait_for(lambda: deployment.count("decisions") >= count)
        api.post("/v1/outages/OUT-1/notice", json={"text": NOTICE, "reviewer": "sam"}).raise_for_status()
        wait_for(lambda: deployment.count("outage_messages"))
        deployment.workers[1].process.kill()
        list(submitted)
    wait_for(lambda: not deployment.count("jobs"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=500)
    count = parser.parse_args().reports
    with TemporaryDirectory() as folder, receiver() as hook:
        settings = {"model": "builtin", "notify_url": hook.url, "notify_secret": SECRET}
        with Deployment(SERVERS, Path(folder), settings=settings) as deployment:
            wait_for(lambda: deployment.workers_ready() and deployment.http.has_logged("Ctrl-C stops"))
            headers = {"authorization": f"Bearer {deployment.token}"}
            with httpx2.Client(
                trust_env=False, base_url=f"http://127.0.0.1:{deployment.port}", headers=headers, timeout=60
            ) as api:
                burst(deployment, api, count)
            events = {event["id"]: event for event in (json.loads(body) for _, _, body in hook.requests)}
            about = [event.get("subject") or event["type"] for event in events.values()]
            told = deployment.rows(f"SELECT thread_id FROM {_WITH_NOTICE}", notice=f"%{NOTICE}%")
            found = {
                "groups": (deployment.count("outages"), 1),
                "tickets in a group": (deployment.count("trouble_reports WHERE outage_id = 1"), count),
                "notifications": (sum(each.startswith(("report", "outage")) for each in about), 1),
                "notices": (len(told), count),
                "reporters with a notice": (len({t for (t,) in told if t.startswith("report")}), count),
                "first decisions": (deployment.count("decisions WHERE revision = 1"), 2 * count),
                "workers killed": (len(deployment.exits()), 2),
            }
    for name, (got, wanted) in found.items():
        print(f"{name}: {got}" + ("" if got == wanted else f", and should be {wanted}"))
    return int(any(got != wanted for got, wanted in found.values()))


if __name__ == "__main__":
    sys.exit(main())
