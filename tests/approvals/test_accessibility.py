"""axe-core, over every page that a route or a link leads to."""

import os
import re
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pytest

from approvals.access.accounts import add_reviewer
from approvals.commands import AddNote
from approvals.web.pages import page_modules
from infra.outcomes.counting import count_outcomes
from infra.settings import Settings
from infra.store.reports import CANNOT_TELL, Correction, file_report
from producers.channels import ChannelFailure
from producers.intake.accepting import park
from support_copilot.runtime import Runtime
from support_copilot.serving import address_of, build_app, reserved_port, running_server
from tests.approvals.post_room import PostRoom
from tests.approvals.web import PASSWORD
from tests.support.copilot import order
from tests.support.outages import REPORTS
from tests.support.servers import missing

AUDIT = """async (rules) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...(rules && { runOnly: rules }) });
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    const overflow = document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : [];
    return [...overflow, ...grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`))];
}"""
# Only these rules depend on the colours or on the width.
BY_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name"]
# One for each side that the box can open on.
CONVERSATIONS = ["/approvals/APR-1", "/approvals/APR-2", "/approvals/APR-3", "/tickets/T-5", "/tickets/T-6"]
NO_PAGE = re.compile(r"/live|/next|.*(\.csv|\.json|/download|/backtest/report)|/attachments/.*")


def axe_source():
    places = (
        Path(each, "axe-core", "axe.min.js") for each in os.environ.get("NODE_PATH", "").split(os.pathsep)
    )
    return next((path for path in places if path.is_file()), None) or missing("axe-core (in NODE_PATH)")


def a_busy_day(copilot):
    room = PostRoom(copilot)
    for body in ("Please refund ORD-88.", "Please refund ORD-89.", "I want to speak to a human."):
        room.receive(body)
    copilot.settle("APR-2", amount="150")
    room.receive("Yes", thread="T-2")
    answered = room.receive("How long does shipping take?", email="bo@birch.example")
    room.receive("How long does shipping take?", email="cy@cedar.example")
    room.failure = ChannelFailure("550 no such user")
    room.send_draft()
    for number, text in enumerate(REPORTS):
        room.receive(text, email=f"c{number}@firm{number}.example")
    copilot.run(AddNote("T-3", "A large customer."), "kim")
    answers = dict.fromkeys(("known_then", "broken_condition", "shown_at"), CANNOT_TELL)
    file_report(copilot.store, answered, "kim", Correction(), **answers)
    with copilot.store.write() as connection:
        park(connection, "api", "{", "it is not JSON", copilot.now)
    count_outcomes(copilot.store)
    add_reviewer(copilot.store, "sam", PASSWORD, "admin")


def kind_of(address):
    """Addresses that differ only in an id, a period or a filter are one page."""
    path, queue = address.partition("?")[0], re.search(r"^/\?queue=\w+", address)
    return queue[0] if queue else re.sub(r"[A-Z]+-\d+|\d+", "N", path)


@pytest.mark.long
def test_no_page_has_a_serious_fault(make_copilot, browser, tmp_path):
    axe, url = axe_source(), f"sqlite:///{tmp_path}/shared.db"
    orders = order("ORD-88", "400.00"), order("ORD-89", "400.00")
    a_busy_day(make_copilot(*orders, database_url=url, now=datetime.now(UTC)))
    routes = [route for page in page_modules() for route in page.router.routes if "GET" in route.methods]
    faults, audited = [], []

    with ExitStack() as stack:
        listener = stack.enter_context(reserved_port("127.0.0.1", 0))
        runtime = stack.enter_context(Runtime(Settings.load(database_url=url)))
        stack.enter_context(running_server(build_app(runtime), listener))
        page = stack.enter_context(browser.new_context(base_url=address_of(listener))).new_page()
        page.add_init_script(path=axe)

        def audit(address):
            for width, scheme, rules in ((1280, "light", None), (390, "dark", BY_LOOK)):
                page.set_viewport_size({"width": width, "height": 800})
                page.emulate_media(color_scheme=scheme)
                faults.extend(f"{address}, {scheme}: {fault}" for fault in page.evaluate(AUDIT, rules))
            audited.append(address.partition("?")[0])

        page.goto("/sign-in")
        audit("/sign-in")
        page.get_by_label("Name").fill("sam")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        waiting, known = (
            [*CONVERSATIONS, "/?queue=open", "/decisions", "/outages", "/customer?thread=T-1"],
            set(),
        )
        known.update(map(kind_of, waiting))
        for address in waiting:
            assert page.goto(address).status == 200, address
            audit(address)
            for link in page.eval_on_selector_all(
                "a[href^='/']", "all => all.map(a => a.getAttribute('href'))"
            ):
                link = link.partition("#")[0]
                if kind_of(link) not in known and not NO_PAGE.fullmatch(link.partition("?")[0]):
                    known.add(kind_of(link))
                    waiting.append(link)

    assert not faults, "\n".join(faults)
    pages = [route for route in routes if not NO_PAGE.fullmatch(route.path)]
    assert [route.path for route in pages if not any(map(route.path_regex.match, audited))] == []
