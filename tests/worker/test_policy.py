from datetime import date

import pytest

from infra.policy.mistakes import PolicyInvalid
from tests.support.copilot import NOW, order, policy_with
from worker.policy.folder import PolicyFolder, read_texts, sample_policy_path, with_templates
from worker.policy.live import LivePolicy

TODAY = NOW.date()
RULES, ENGLISH = "pages/refund-v2.md", "templates/en.yaml"
SAMPLE = with_templates(read_texts(sample_policy_path()), "en")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (RULES, "USD: 200.00", "USD: two hundred", "approval_limit.USD"),
        (RULES, "  quote_days: 14", "  quote_days: -1", "quote_days"),
        (RULES, "  review_every_refund: false", "  review_evry_refund: true", "review_evry_refund"),
        (RULES, "EUR: 180.00", "USD: 900.00", "already set"),
        (RULES, "EUR: 180.00", "EUR: 180: 00", "not valid YAML"),
        (RULES, "effective_from: 2020-01-01", "effective_from: soon", "effective_from"),
        (RULES, "effective_from: 2020-01-01", "effective_form: 2020-01-01", "unknown setting"),
        (RULES, "within {window_days} days of", "within {window} days of", "unknown placeholder {window}"),
        (RULES, "{#coupons}", "{#limits}", "already used"),
        (
            ENGLISH,
            "eligible for a refund of {amount}",
            "eligible for {amount.__class__}",
            "unknown placeholder",
        ),
        (ENGLISH, "eligible for a refund of {amount}", "eligible for a refund", "must state {amount}"),
        (ENGLISH, "Order {order_id} has shipped", "Order {order_id has shipped", "brace"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(file, old, new, cause):
    line = SAMPLE[file][: SAMPLE[file].index(old)].count("\n") + 1
    with pytest.raises(PolicyInvalid) as caught:
        PolicyFolder({**SAMPLE, file: SAMPLE[file].replace(old, new, 1)})

    [mistake] = caught.value.mistakes
    assert (mistake.file, mistake.line) == (file, line)
    assert cause in mistake.cause


def test_one_limit_is_a_whole_policy(make_copilot):
    folder = PolicyFolder({"rules.md": "---\nrules:\n  approval_limit: {EUR: 100}\n---\n"})
    copilot = make_copilot(
        order(currency="EUR", total="80", days_ago=40), order("ORD-9", currency="EUR"), policy=folder
    )

    assert "within 30 days" in copilot.send("Please refund ORD-12.").reply
    assert copilot.send("Please refund ORD-9.").reasons == ["refund_over_limit"]


def test_a_line_that_looks_like_a_setting_is_noticed():
    page = "## Outages\npriority: P0\nSee the status page.\nNote: we post there within an hour.\n"
    [clause] = [c for c in policy_with(pages={"faq.md": page}).on(TODAY).clauses if c.page == "faq"]

    assert clause.setting_like == ("priority: P0",)
    assert not any(clause.setting_like for clause in policy_with().on(TODAY).clauses)


def test_one_number_feeds_both_the_rule_and_the_wording(make_copilot):
    copilot = make_copilot(order(days_ago=20), policy=policy_with(("window_days: 30", "window_days: 14")))
    decision = copilot.send("Please refund ORD-12.")

    assert decision.reasons == ["refund_not_eligible"]
    assert "within 14 days" in decision.reply


def test_a_new_version_takes_over_on_its_day():
    later = SAMPLE[RULES].replace("2020-01-01", "2026-08-01").replace("USD: 200.00", "USD: 100.00")
    folder = policy_with(pages={"pages/refund-v3.md": later})

    assert list(folder.from_day(TODAY)) == [TODAY, date(2026, 8, 1)]
    assert folder.on(date(2026, 7, 31)).clause("limits").ref == "policy:refund-v2#limits"
    assert folder.on(date(2026, 8, 1)).rules.approval_limit["USD"] == 100


def test_a_page_from_a_help_centre_loads_as_it_is():
    page = "---\ntitle: API\n---\nIntro.\n\n## Limits\nCall `GET /v1/{id}`\nslowly.\n\n- one\n- two\n\n"
    page += "```\n# not a heading\n```\n"
    policy = policy_with(pages={"faq/api.md": page.replace("\n", "\r\n")}).on(TODAY)
    intro, limits = [clause for clause in policy.clauses if clause.page == "api"]

    assert intro.text == {"en": "Intro."}
    assert limits.text["en"].startswith("Call `GET /v1/{id}` slowly.\n\n- one\n- two")
    assert policy.rivals_of(policy.clause("limits")) == []


def test_a_running_process_follows_edits_and_outlives_a_bad_one(tmp_path):
    for name, text in SAMPLE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    live = LivePolicy(PolicyFolder.load(tmp_path), TODAY, watch=tmp_path)

    for days in ("14", "a fortnight"):
        (tmp_path / RULES).write_text(
            SAMPLE[RULES].replace("window_days: 30", f"window_days: {days}"), encoding="utf-8"
        )
        live.refresh()
        assert live.on(TODAY).rules.window_days == 14
