"""The dashboard in a terminal."""

from typing import Literal

from approvals.reporting.conversations import result_words
from approvals.reporting.summary import Summary
from approvals.reporting.trends import Workload
from approvals.wording import outcome_lines, seconds_words
from infra.outcomes.figures import Grouping
from support_copilot.cli.terminal import print_table, printable


def print_dashboard(summary: Summary, work: Workload, by: Literal[Grouping, "day"]) -> None:
    print(*outcome_lines(summary.outcomes), sep="\n")
    rows = [
        (
            *(name, each.conversations, each.confirmed, each.assumed, each.reopened),
            f"{each.rated_yes}/{each.rated_no}",
            *map(seconds_words, (each.first_reply_seconds, each.resolution_seconds)),
        )
        for name, each in (summary.by_day if by == "day" else summary.by[by]).items()
        if each.conversations
    ]
    if rows:
        headings = ["All", "Confirmed", "Assumed", "Reopened", "Yes/no", "Reply", "Resolved"]
        print_table([by.capitalize(), *headings], rows)
    if summary.not_resolved:
        causes = [(result_words(why), count) for why, count in summary.not_resolved.items()]
        print_table(["Why not resolved", "Conversations"], causes)
    print(f"Drafts sent unedited: {work.drafts_unedited:,} of {work.drafts_sent:,}.")
    if usage := work.model_usage:
        typical = f"{usage.median.calls} calls and {usage.median.tokens:,} tokens"
        print(f"The LLM worked on {usage.tickets:,} tickets. The median one took {typical}.")
    for each in summary.auto_send:
        unread = f", and {each.automatic_good} of {each.automatic} sent unread" if each.automatic else ""
        print(f"Auto-send for {each.pair}: {each.good} of {each.handled} good{unread}. {each.advice}.")
    for step in summary.next_steps:
        print(printable(f"Next: {step.text} ({step.conversations:,}): {step.link}"))
