"""Each kind of mail gets its own treatment, with the built-in reader and with an LLM's reading."""

from datetime import timedelta

import pytest

from golden.cases.script import Call, ScriptedModel
from tests.support.copilot import NOW, order

EXPORT = "Where can I download an invoice?"


def invoice(number, seats, months_ago):
    start = NOW - timedelta(days=30 * months_ago + 3)
    period = {"period_start": start, "period_end": start + timedelta(days=30)}
    paid_for = {"payment": "unknown", "interval": "monthly", "seats": seats, **period}
    return order(number, 42 * seats, status="paid", placed_at=start, plan="Growth", subscription=paid_for)


INVOICES = (invoice("INV-1", 2, 1), invoice("INV-2", 3, 0))


def reads(*asks, **more):
    closing = {"intent": "other", "priority": "P2", "requires_approval": False, **more}
    listed = [{"category": category, "quote": quote} for category, quote in asks]
    return Call(tool="submit_decision", arguments={**closing, "asks": listed})


def drafts(**arguments):
    return Call(tool="draft_reply", arguments=arguments)


@pytest.fixture
def with_llm(make_copilot):
    """A copilot whose `ask` sends a message to a model that takes the given turns."""

    def make(*orders, **options):
        model = ScriptedModel()
        copilot = make_copilot(*orders, model=model, **options)

        def ask(body, *turns, **how):
            model.load(turns)
            return copilot.send(body, **how)

        copilot.ask = ask
        return copilot

    return make


ANSWERS = (f"lookup_policy {EXPORT}", "draft_reply")


@pytest.mark.parametrize(
    "body",
    ["That did not work.", "It still fails.", "Thank you. No luck.", "Thanks, that was not what I asked."],
)
def test_an_answer_that_did_not_help_goes_to_a_person_with_what_we_sent(make_copilot, body):
    copilot = make_copilot()
    first = copilot.send(EXPORT)
    decision = copilot.send(body, thread=first.thread_id)

    assert (decision.outcome, decision.reasons) == ("hand_over", ["not_helped"])
    assert first.reply.split("\n\n")[1] in " ".join(copilot.records()[0].notes)


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("Perfect, thanks!", "no_reply"),
        ("That fixed it.", "no_reply"),
        ("Thanks anyway.", "hand_over"),
        ("Not happy. Thanks.", "hand_over"),
        ("Lovely, our accountant has them all now, cheers", "hand_over"),
    ],
)
def test_with_no_llm_only_a_known_courtesy_is_met_with_silence(make_copilot, body, outcome):
    copilot = make_copilot()
    assert copilot.send(body, thread=copilot.send(EXPORT).thread_id).outcome == outcome


@pytest.mark.parametrize(
    ("body", "outcome"),
    [("Lovely, our accountant has them all now, cheers", "no_reply"), ("That did not work.", "hand_over")],
)
def test_an_llm_silences_a_message_only_if_the_classifier_agrees(with_llm, body, outcome):
    copilot = with_llm()
    thread = copilot.ask(EXPORT, *ANSWERS, reads(("how_to", EXPORT))).thread_id
    assert copilot.ask(body, reads(("thanks", body)), thread=thread).outcome == outcome


@pytest.mark.parametrize(
    "body",
    [
        "Bitte erstatten Sie mir die Bestellung ORD-12.",
        "Por favor, reembolsen el pedido ORD-12.",
        "We never opened the box. Any way to undo that one?",
    ],
)
@pytest.mark.parametrize(("total", "state"), [("150.00", "quoted"), ("450.00", "awaiting_approval")])
def test_a_refund_that_only_an_llm_reads_goes_by_the_usual_rules(with_llm, body, total, state):
    refund = {"quote": body, "order_id": "ORD-12", "scope": "unstated"}
    decision = with_llm(order(total=total)).ask(body, reads(("refund", body), refund=refund))
    assert (decision.refund.state, decision.category) == (state, "refund")


def test_an_llms_doubt_stops_a_quote(with_llm):
    body = "Please refund ORD-12."
    copilot = with_llm(order())
    decision = copilot.ask(body, reads(("refund", body), refund={"quote": body, "scope": "unclear"}))
    assert (decision.reasons, copilot.ledger()) == (["amount_unclear"], [])


@pytest.mark.parametrize(
    "body",
    [
        "Please refund ORD-12. We only need the tax back.",
        "Please refund ORD-12 as store credit.",
        "My colleague said: please refund ORD-12. I told her no.",
        "Please refund ORD-12. We stopped using it for two months.",
    ],
)
def test_the_builtin_reader_quotes_nothing_that_other_words_could_change(make_copilot, body):
    copilot = make_copilot(order())
    assert (copilot.send(body).outcome in ("ask_customer", "hand_over"), copilot.ledger()) == (True, [])


@pytest.mark.parametrize(
    "body", ["I want every cent of ORD-88 back in my account.", "Ich möchte ORD-88 erstattet bekommen."]
)
def test_a_large_refund_that_an_llm_overlooks_still_waits_for_a_person(with_llm, body):
    decision = with_llm(order("ORD-88", "450.00")).ask(body, reads(("feature", body)))
    assert decision.outcome == "await_approval"


def test_an_llm_cannot_shrink_the_stake_to_a_part_that_the_message_does_not_name(with_llm):
    body = "I want every cent of ORD-88 back in my account."
    reading = reads(("refund", body), refund={"quote": body, "scope": "shipping"})
    assert (
        with_llm(order("ORD-88", "450.00", shipping="10.00")).ask(body, reading).outcome == "await_approval"
    )


def test_an_llm_can_object_to_a_yes_and_cannot_give_one(with_llm):
    copilot = with_llm(order())
    thread = copilot.ask("Please refund ORD-12.", "close refund").thread_id
    again = copilot.ask("Suits me nicely", reads(("answers_offer", "Suits me nicely")), thread=thread)
    assert (again.outcome, again.refund.state) == ("ask_customer", "quoted")
    decision = copilot.ask("Yes", reads(("answers_offer", "Yes"), objects_to_yes=True), thread=thread)

    assert (decision.reasons, copilot.events("refund.requested")) == (["yes_unclear"], [])


def test_the_same_article_answers_a_new_question_and_not_the_same_one_again(with_llm):
    copilot, later = with_llm(), "And on the phone app?"
    thread = copilot.ask(EXPORT, *ANSWERS, reads(("how_to", EXPORT))).thread_id
    outcomes = [copilot.ask(later, *ANSWERS, reads(("how_to", later)), thread=thread).outcome for _ in "ab"]
    assert outcomes == ["answer", "hand_over"]


def test_an_answered_part_goes_out_with_the_holding_text_for_the_rest(with_llm):
    asks = ("how_to", EXPORT), ("bug", "The PDF export cuts off the last column.")
    decision = with_llm().ask(" ".join(quote for _, quote in asks), *ANSWERS, reads(*asks))

    assert (decision.outcome, decision.reasons) == ("hand_over", ["policy_answer", "bug_report"])
    assert "passed the rest" in decision.reply


def test_an_answer_to_the_very_ask_that_is_handed_over_stays_a_draft(with_llm):
    copilot = with_llm()
    decision = copilot.ask(EXPORT, *ANSWERS, "request_approval handover", reads(("how_to", EXPORT)))
    assert (decision.reasons, bool(copilot.records()[0].draft)) == (["model_requested"], True)


def test_an_llm_chooses_the_view_and_code_words_it(with_llm):
    body = "Why is this month higher?"
    decision = with_llm(*INVOICES).ask(body, drafts(views=[{"view": "change"}]), reads(("account", body)))

    assert (decision.outcome, decision.category) == ("answer", "account")
    assert "from 2 to 3" in decision.reply
    assert set(decision.evidence) == {"order:INV-1", "order:INV-2"}


def test_general_text_is_never_the_whole_answer_about_an_account(with_llm):
    body, copilot = "When do we renew?", with_llm(*INVOICES)
    decision = copilot.ask(body, *ANSWERS, reads(("account", body)))

    assert (decision.outcome, decision.reasons) == ("hand_over", ["account_unclear"])
    assert "Growth" in copilot.records()[0].draft


@pytest.mark.parametrize("view", [{"view": "subscription"}, {"view": "invoice", "invoice": "INV-2"}])
def test_a_view_never_shows_another_senders_records(with_llm, view):
    body = "What does INV-2 say?"
    turns = drafts(views=[view]), reads(("account", body))
    decision = with_llm(*INVOICES).ask(body, *turns, email="bo@acme.example")
    assert (decision.outcome, decision.evidence, "126" in decision.reply) == ("hand_over", {}, False)


def test_no_account_is_shown_to_an_address_with_a_security_record(make_copilot):
    copilot = make_copilot(*INVOICES)
    copilot.send("Someone else has signed in to our account.")
    decision = copilot.send("What plan am I on?")
    assert (decision.reasons, "Growth" in decision.reply) == (["security_pending"], False)


def test_with_no_llm_a_billing_question_gets_a_summary(make_copilot):
    decision = make_copilot(*INVOICES).send("What plan am I on?")
    assert (decision.outcome, decision.category) == ("answer", "account")
    assert "Growth with 3 seats" in decision.reply


def test_with_no_llm_a_bug_gets_no_how_to(make_copilot):
    decision = make_copilot().send("When I download an invoice, the PDF comes out blank. It did that twice.")
    assert (decision.reasons, decision.category) == (["bug_report"], "bug")


def test_a_wish_gets_thanks_and_no_record(make_copilot):
    copilot = make_copilot()
    decision = copilot.send("A suggestion: it would be great if you added a dark mode one day.")
    assert (decision.outcome, decision.category, copilot.records()) == ("answer", "feature", [])


def test_a_handover_has_no_draft_on_another_subject(make_copilot):
    copilot = make_copilot()
    copilot.send("Does your API support GraphQL subscriptions over websockets?")
    assert copilot.records()[0].draft is None


def test_two_views_do_not_say_one_sentence_twice(with_llm):
    body, views = "Are we paid up, and until when?", [{"view": "balance"}, {"view": "subscription"}]
    reply = with_llm(*INVOICES).ask(body, drafts(views=views), reads(("account", body))).reply
    assert reply.count("Your period ends") == 1
