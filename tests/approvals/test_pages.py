from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from approvals import paging
from infra.store.channel_trouble import report_trouble
from infra.store.delivery_tables import deliveries
from infra.store.review_tables import audit_details
from infra.store.tables import approvals, decisions, threads, tickets
from producers.intake.accepting import park
from tests.approvals.web import HOSTILE, SIGN_IN_ALERT, press, previewed, signed_in, tree, verdict_form, words
from tests.support.copilot import ANA, order
from worker.billing.importing import import_orders
from worker.billing.source import OrdersUnavailable

RECORD = "/approvals/APR-1"


def links(page):
    return [href.partition("?")[0].rpartition("/")[2] for href in tree(page).xpath("//a[@data-row]/@href")]


def every_page(client, path):
    found = []
    while True:
        page = client.get(path)
        found += links(page)
        if not (onward := tree(page).xpath('//a[@rel="next"]/@href')):
            return found
        path = page.url.path + onward[0]


def test_a_record_shows_everything_behind_it(copilot, inbox):
    page = words(inbox.get(RECORD))
    shown = (
        "Please refund ORD-88.",
        "ORD-88: USD 400.00 paid, up to USD 400.00 can be granted",
        "refund-v2#limits",
        "refund_rule_calc",
    )
    assert all(part in page for part in (*shown, *copilot.records()[0].notes))
    assert "the customer never sees it" in page
    assert "/reports/new?ticket=T-1&revision=1" in tree(inbox.get("/tickets/T-1")).xpath("//@href")


def test_no_reply_is_sent_before_it_was_shown(copilot, inbox):
    unread = press(inbox, inbox.get(RECORD), "approve", amount="150")
    assert copilot.records("pending")
    assert "USD 150.00" in previewed(unread, "approve")

    landed = press(inbox, unread, "approve")
    assert copilot.decisions("T-1")[-1].reply == previewed(unread, "approve")
    assert "You approved USD 150.00 for" in words(landed)
    assert "You approved" not in words(inbox.get("/"))
    assert tree(inbox.get(RECORD)).xpath("//li[@class='message ours']/div")[0].text == previewed(
        unread, "approve"
    )


def test_editing_a_grant_leaves_its_offer_out_of_the_box_and_in_the_letter(copilot, inbox):
    editing = press(inbox, inbox.get(RECORD), "edit_approve")
    frame = verdict_form(editing).fields["reply"]
    assert ("USD" in frame, "approved a refund of USD 400.00" in words(editing)) == (False, True)

    checked = press(
        inbox, editing, "preview", amount="150", reply=frame.replace("Hello,", "Hello,\r\n\r\nSorry, Ana.")
    )
    press(inbox, checked, "approve")
    sent = copilot.decisions("T-1")[-1]
    assert (sent.reply.split("\n\n")[1], sent.reply_origin) == ("Sorry, Ana.", "reviewer")
    assert ("USD 150.00" in sent.reply, sent.reply.endswith("Customer Support")) == (True, True)


def test_a_refused_verdict_keeps_what_was_typed(copilot, inbox):
    typed = {"amount": "1,200", "reply": HOSTILE, "reason": "", "reject_reply": "Sorry, no."}
    page = inbox.get(RECORD)

    def refused(button, status, cause):
        response = press(inbox, page, button, **typed)
        assert (response.status_code, cause in words(response)) == (status, True)
        return response

    def kept(response):
        return {name: verdict_form(response).fields[name] for name in typed} == typed

    assert kept(refused("approve", 422, "can mean 1200 or 1.2"))
    assert kept(refused("reject", 422, "needs a reason"))
    typed |= {"amount": "150", "reason": "Used for a month"}
    copilot.send("It also smells of smoke. Please refund ORD-88.", thread="T-1")
    copilot.add_orders([order("ORD-88", "400.00", refunded="10.00")])
    stale = refused("reject", 409, "The customer wrote again (T-2).")
    assert kept(stale)
    assert "refunded changed" in words(stale)
    assert "smells of smoke" in tree(stale).find_class("new")[0].text_content()
    assert copilot.records("pending")

    assert "You rejected" in words(press(inbox, stale, "reject"))
    late = refused("approve", 409, "already rejected by sam")
    assert [box.text for box in tree(late).xpath("//*[@id='typed']//textarea")] == list(typed.values())


def test_a_verdict_lands_on_the_threads_other_record_and_then_the_next(copilot, inbox):
    copilot.send(SIGN_IN_ALERT, email="bo@birch.example")
    copilot.send(SIGN_IN_ALERT, thread="T-1")
    first = inbox.get(RECORD)
    assert verdict_form(first).fields["amount"] == ""  # the customer has written since
    first = press(inbox, first, "preview", fill="400.00")
    assert "Once the other request is settled" in words(first)
    second = press(inbox, first, "approve")
    assert second.url.path == "/approvals/APR-3"
    assert "takes your own reply" in words(press(inbox, second, "approve"))

    combined = press(inbox, second, "approve", reply="We have called you.")
    assert previewed(first, "approve") in previewed(combined, "approve")
    assert press(inbox, combined, "approve").url.path == "/approvals/APR-2"
    assert copilot.decisions("T-1")[-1].reply == previewed(combined, "approve")


def test_a_handover_can_start_from_the_suggestion_and_grant_on_a_chosen_order(make_copilot):
    copilot = make_copilot(order("ORD-1", "90.00"), order("ORD-2", "5000", currency="JPY"))
    copilot.send("I want to speak to a human.")
    with copilot.store.write() as connection:
        connection.execute(update(decisions).values(suggestion="Sorry! Here is JPY 1,200."))
    inbox = signed_in(copilot)
    page = press(inbox, inbox.get(RECORD), "preview", suggest="true", order_id="ORD-2", amount="1,200")
    assert "You approved JPY 1,200" in words(press(inbox, page, "approve"))
    assert copilot.decisions("T-1")[-1].reply.startswith("Sorry! Here is JPY 1,200.\n\nThanks for")


def test_a_record_can_be_read_but_not_settled_while_the_order_system_is_down(hold):
    class Orders:
        down = False

        def for_customer(self, email):
            if self.down:
                raise OrdersUnavailable("timed out")
            return [order("ORD-88", "400.00")]

    orders = Orders()
    copilot = hold(live_orders=orders)
    inbox = signed_in(copilot)
    page = inbox.get(RECORD)
    orders.down = True
    assert "Please refund ORD-88." in words(inbox.get(RECORD))
    refused = press(inbox, page, "reject", reason="Too late")
    assert refused.status_code == 503
    assert "order system is not answering" in words(refused)
    orders.down = False
    assert "You rejected" in words(press(inbox, press(inbox, refused, "preview"), "reject"))


def test_lists_sort_filter_search_and_page(hold, database_url, monkeypatch):
    copilot = hold(database_url=database_url)
    copilot.send(SIGN_IN_ALERT, email="bo@birch.example", subject="100% urgent")
    copilot.send("The parcel had a wombat on it.", thread="T-1", ticket_id="mail/3")
    inbox = signed_in(copilot)
    expected = {
        "/?kind=&priority=&q=": ["APR-2", "APR-1"],
        "/?priority=P0": ["APR-2"],
        "/?kind=refund&q=WOMBAT+acme": ["APR-1"],
        "/?q=apr-2": ["APR-2"],
        "/?q=%25": ["APR-2"],
        "/?queue=all": ["APR-1", "APR-2"],
        f"/decisions?q={ANA}": ["APR-1"],
        "/?queue=all&q=T-2": ["APR-2"],
        "/?queue=all&q=wombat": ["APR-1"],
        "/decisions?outcome=no_reply": [],
    }
    assert {path: links(inbox.get(path)) for path in expected} == expected
    assert "wombat" in words(inbox.get("/tickets/mail%2F3"))

    with copilot.store.write() as connection:
        record = connection.execute(select(approvals).where(approvals.c.id == 1)).one()._asdict()
        copies = [{**record, "id": number, "thread_id": f"copy-{number}"} for number in range(10, 130)]
        connection.execute(insert(approvals), copies)
        ticket = connection.execute(select(tickets).where(tickets.c.seq == 1)).one()._asdict()
        names = [copy["thread_id"] for copy in copies]
        connection.execute(insert(threads).values(context={}, answered_through=0), [{"id": n} for n in names])
        del ticket["seq"]
        connection.execute(insert(tickets), [ticket | {"id": name, "thread_id": name} for name in names])
    assert len(set(every_page(inbox, "/?queue=all"))) == 122
    assert every_page(inbox, "/?kind=refund") == [f"APR-{number}" for number in (1, *range(10, 130))]
    monkeypatch.setattr(paging, "SEARCH_WINDOW", 1)
    assert "No match so far" in words(inbox.get("/decisions?intent=refund&outcome=await_approval"))
    assert every_page(inbox, "/decisions?intent=refund&outcome=await_approval") == ["APR-1"]


def test_a_reviewer_says_whether_a_refund_made_elsewhere_is_ours(copilot, inbox, api):
    copilot.settle("APR-1", amount="150")
    copilot.send("Yes, go ahead.", thread="T-1")

    def refunded(total):
        with copilot.store.write() as connection:
            import_orders(connection, [order("ORD-88", "400.00", refunded=total)])
        page = inbox.get("/refunds")
        assert "Is it this one? Billing has since refunded USD 50.00" in words(page)
        return tree(page).find_class("inline")[0]

    form = refunded(50)
    answer = inbox.post(form.xpath(".//@formaction")[0], data=dict(form.fields))
    assert "is still owed in full" in words(answer)
    assert "sam via inbox Not ours RF-1" in words(inbox.get("/audit"))
    refunded(100)
    assert api.post("/v1/refunds/RF-1/not-ours", json={"reported_by": "kim"}).json()["elsewhere"] is None
    assert api.post("/v1/refunds/RF-1/not-ours", json={"reported_by": "kim"}).status_code == 409
    form = refunded(150)
    assert "now marked paid" in words(inbox.post(form.action, data=dict(form.fields)))


def test_promised_refunds_are_listed_until_they_are_paid_or_lapse(copilot, inbox):
    copilot.settle("APR-1", amount="150")
    assert "Nothing is owed" in words(inbox.get("/refunds"))
    assert "USD 150.00 in 1 refund" in words(inbox.get("/refunds"))
    assert inbox.post("/refunds/RF-1/paid", data={"csrf_token": inbox.csrf}).status_code == 409
    copilot.send("Yes, go ahead.", thread="T-1")
    copilot.add_orders([order("ORD-5", "20.00", email="bo@birch.example")])
    copilot.send("Please refund ORD-5.", email="bo@birch.example")
    assert "USD 20.00" in words(inbox.get("/refunds"))

    copilot.now += timedelta(days=60)
    inbox = signed_in(copilot, "kim")
    page = inbox.get("/refunds")
    assert "No offer is open" in words(page)
    [form] = tree(page).find_class("inline")
    assert "Nothing is owed" in words(inbox.post(form.action, data={**form.fields, "reference": "re_77"}))
    [paid] = tree(inbox.get("/refunds/paid")).xpath("//tbody/tr")
    assert all(each in paid.text_content() for each in ("RF-1", "USD 150.00", "re_77"))
    assert "kim via inbox Paid RF-1 USD 150.00 re_77" in words(inbox.get("/audit"))
    with copilot.store.write() as connection:
        connection.execute(delete(audit_details))
    assert "details were erased" in words(inbox.get("/audit"))


def test_text_stays_text_on_every_page_and_lists_mask_secrets(copilot, inbox):
    text = f"Card 4242 4242 4242 4242 {HOSTILE}"
    copilot.send(
        f"{text} {SIGN_IN_ALERT}", subject=text, ticket_id='"><script>', email="bo@birch.example", note=text
    )
    with copilot.store.write() as connection:
        park(connection, "api", text, text, copilot.now)
    lists, details = (
        ["/", "/decisions", "/parked"],
        ["/approvals/APR-2", "/tickets/%22%3E%3Cscript%3E", "/parked/1"],
    )
    pages = {path: inbox.get(path) for path in (*lists, *details)}
    press(inbox, pages["/approvals/APR-2"], "reject", reason=text, reject_reply=text)
    pages |= {path: inbox.get(path) for path in ("/audit", "/?queue=all")}
    for path, page in pages.items():
        assert "<script>alert(1)</script>" in words(page), path
        assert tree(page).xpath("//main//script | //main//img") == [], path
        assert ("4242 4242" in page.text) == (path in details), path


def test_a_reply_that_has_not_gone_out_is_never_shown_as_done(make_copilot):
    copilot = make_copilot(order("ORD-88", "400.00"))
    inbox = signed_in(copilot)
    assert tree(inbox.get("/")).get_element_by_id("rows").find_class("banner") == []
    copilot.send("Please refund ORD-88.")
    draft = {"channel": "mail", "reference": "r", "state": "draft", "automatic": False, "tries": 0}
    times = {"created_at": copilot.now, "changed_at": copilot.now}
    resumed = copilot.settle("APR-1")
    with copilot.store.write() as connection:
        connection.execute(
            insert(deliveries).values(decision_id=resumed.id, thread_id="T-1", **draft, **times)
        )
    assert "Our reply Draft, not sent" in words(inbox.get(RECORD))
    assert "Drafts are waiting" in words(inbox.get("/"))

    copilot.store.wake = lambda queue: None
    copilot.store_ticket("Hello?")
    copilot.now += timedelta(minutes=1)
    report_trouble(copilot.store, "mail", "The password was refused")
    page = words(inbox.get("/"))
    assert "No worker is running" in page
    assert "not coming in by mail" in page
