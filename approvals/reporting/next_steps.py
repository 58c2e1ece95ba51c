"""The three things most worth doing next: first what harms customers, then what touches the most of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from approvals.reporting.advice import Recommendation
from approvals.reporting.conversations import Wanted, result_words
from infra.outcomes.figures import Figures

_SHOWN = 3
_FAILING_SHARE = 0.1
# These are as they should be, or have a step of their own.
_NO_STEP = ("answered", "asked", "undelivered", "reported", "account_security", "outage", "legal_threat")
_FOR_RESULT = {
    "no_clause": ("Write the articles that customers did not find", "/articles"),
    "unsent": ("Send the replies that wait", ""),
}


@dataclass(frozen=True)
class NextStep:
    text: str
    conversations: int
    link: str


def next_steps(
    days: int,
    not_resolved: Mapping[str, int],
    articles: Mapping[str, Figures],
    categories: Mapping[str, Figures],
    advice: Sequence[Recommendation],
) -> list[NextStep]:
    wanted = partial(Wanted, days)
    harms = [
        NextStep(
            f"Mend the article {page}, whose answers failed", each.failed, wanted("failed", article=page).link
        )
        for page, each in articles.items()
        if each.failed >= _FAILING_SHARE * each.conversations
    ]
    lost = not_resolved.get("undelivered", 0)
    harms.append(
        NextStep("Reach the customers who never got our reply", lost, wanted(result="undelivered").link)
    )
    gains = []
    for each in advice:
        link = wanted(pair=each.pair).link
        if each.falling:
            harms.append(
                NextStep(
                    f"Check auto-send for {each.pair}, which has fallen", each.handled + each.automatic, link
                )
            )
        elif each.recommended and not each.automatic:
            gains.append(NextStep(f"Switch auto-send on for {each.pair}", each.handled, link))
    for why, count in not_resolved.items():
        if why not in _NO_STEP:
            text, link = _FOR_RESULT.get(why, (f"See what could spare a person: {result_words(why)}", ""))
            gains.append(NextStep(text, count, link or wanted(result=why).link))
    if wishes := categories.get("feature"):
        gains.append(
            NextStep("Pass on the feature requests", wishes.conversations, f"/dashboard/features?days={days}")
        )
    ranked = (step for steps in (harms, gains) for step in sorted(steps, key=lambda s: -s.conversations))
    return [step for step in ranked if step.conversations][:_SHOWN]
