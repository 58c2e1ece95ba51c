from datetime import date

import numpy as np
import pytest

from worker.knowledge.ranking import ClauseRanker
from worker.policy.folder import PolicyFolder
from worker.policy.model import Clause

FAQ = Clause("faq", "api", "API rate limits", {"en": "The API allows 600 requests per minute."})
LONG_MAIL = """Hi team,

Hope you had a good weekend. Our auditors are in next week. Where can we download our invoices?

Best regards,
Ana Ruiz"""


@pytest.fixture(scope="module")
def ranker():
    return ClauseRanker([*PolicyFolder.load(None).on(date(2026, 7, 8)).clauses, FAQ], None)


@pytest.mark.parametrize(
    ("question", "anchors"),
    [
        ("What's your returns policy?", {"window"}),
        ("What is the rate limit of the API?", {"api"}),
        ("If I return one item, how are the coupon and points counted?", {"coupons", "points"}),
        ("我想退其中一件，请问优惠券和积分怎么算？", {"coupons", "points", "partial-returns"}),
        ("Do you ship to Canada, and how long does delivery take?", {"destinations", "delivery-times"}),
        (LONG_MAIL, {"invoices"}),
        ("Do you have a Salesforce integration?", set()),
        ("Can I get a coupon for my next order?", set()),
        ("Can you raise our API rate limit?", set()),
        ("SSO fails since this morning", set()),
        ("How much is an extra seat?", set()),
        ("积分什么时候过期？", set()),
        ("Do you deliver to Reykjavik?", {"destinations"}),
        ("退货有时间限制吗？", {"window"}),
        ("退款要几个工作日？", {"refund-timing"}),
        ("Could you send them what they need?", set()),
        ("Email delivery\nOur campaigns are not being delivered.", set()),
        ("要多久？", set()),
        ("", set()),
    ],
)
def test_only_clauses_that_answer_are_marked_so(ranker, question, anchors):
    assert {match.clause.anchor for match in ranker.rank(question) if match.answers} == anchors


def test_matches_come_best_first_within_the_limit(ranker):
    question = "How do I set up SSO? Which payment methods can we choose? How do I track a shipment?"
    scores = [match.score for match in ranker.rank(question)]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)
    assert len(ranker.rank(question, limit=2)) == 2
    assert ClauseRanker([], None).rank(question) == []


class OneMeaning:
    """An encoder to which every text means the same."""

    def encode(self, texts):
        return np.ones((len(texts), 1), dtype=np.float32)


def test_meaning_finds_a_paraphrase_but_is_not_enough_alone():
    paraphrase = "Is the API throttled?"
    assert not any(match.answers for match in ClauseRanker([FAQ], None).rank(paraphrase))
    assert ClauseRanker([FAQ], OneMeaning()).rank(paraphrase)[0].answers
    assert not any(match.answers for match in ClauseRanker([FAQ], OneMeaning()).rank("Are you hiring?"))
