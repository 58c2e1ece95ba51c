"""Measures what the search learns: `python -m benchmarks.learning FOLDER...`, each a labelled help centre.

A scripted reviewer who knows the labels works through every other ticket, and sends the right article where
there is one. The remaining tickets are decided before and after that. Then the halves change places.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from benchmarks.labelled import Labelled, read_questions
from infra.conversations.log import thread_messages
from infra.store import Store, review_examples
from infra.store.conversation import StoredDecision
from tests.support.copilot import NOW, Copilot
from worker.agent.models.builtin import BuiltinModel
from worker.knowledge.importing import fetch, import_articles
from worker.policy.folder import PolicyFolder
from worker.review.help_centre import LibraryHelpCentre
from worker.understanding.reader import load_reader


def decide(copilot: Copilot, ticket: Labelled) -> StoredDecision:
    return copilot.send(ticket.body, subject=ticket.subject)


def is_right(ticket: Labelled, decision: StoredDecision) -> bool:
    cited = [review_examples.page_of(ref) for ref in decision.evidence if ref.startswith("policy:")]
    return decision.outcome == "answer" and bool(cited) and cited[0] in ticket.answers


def review(copilot: Copilot, ticket: Labelled) -> None:
    help_centre = LibraryHelpCentre(copilot.store, copilot.policy, lambda: copilot.library)
    decision = decide(copilot, ticket)
    if decision.outcome == "answer":
        with copilot.store.write() as connection:
            sent = (
                thread_messages(connection, decision.thread_id)[-1].parts
                if is_right(ticket, decision)
                else ()
            )
            review_examples.note_review(connection, decision.ticket_id, sent=sent, reviewer="sam", now=NOW)
    for record in filter(lambda each: each.kind == "handover", copilot.records("pending")):
        offered = [ref for ref in record.suggested if review_examples.page_of(ref) in ticket.answers]
        searched = [f"policy:{page}#" for page in sorted(ticket.answers)]
        excerpt = next(filter(None, map(help_centre.excerpt, [*offered, *searched])), None)
        reply = excerpt.text if excerpt else "We have looked into this, and will write again."
        copilot.settle(record.approval_id, reply=reply, inserted=(excerpt.as_part(),) if excerpt else ())
    copilot.library.refresh()


def shares(decided: Sequence[tuple[Labelled, StoredDecision]]) -> str:
    right = sum(is_right(*pair) for pair in decided)
    answerable = sum(bool(ticket.answers) for ticket, _ in decided)
    answered = sum(decision.outcome == "answer" for _, decision in decided)
    return f"{right / answerable:.0%} | {right / max(answered, 1):.0%}"


def main(folders: Sequence[Path]) -> None:
    reader = load_reader()
    parts = {"model": BuiltinModel(), "reader": reader, "policy": PolicyFolder.load(None), "now": NOW}
    print("| Set | Resolved before | Precision before | Resolved after | Precision after |")
    print("|---|---|---|---|---|")
    for folder in folders:
        tickets = [each for each in read_questions(folder / "tickets.jsonl") if each.language == "en"]
        before, after = [], []
        with TemporaryDirectory() as scratch:
            store = Store.open(f"sqlite:///{scratch}/imported.db")
            import_articles(store, reader.encoder, fetch(str(folder / "articles")))
            store.close()
            for half in (0, 1):
                copyfile(f"{scratch}/imported.db", f"{scratch}/{half}.db")
                with Copilot(**parts, database_url=f"sqlite:///{scratch}/{half}.db") as copilot:
                    for ticket in tickets[half::2]:
                        review(copilot, ticket)
                    after += [(ticket, decide(copilot, ticket)) for ticket in tickets[1 - half :: 2]]
            with Copilot(**parts, database_url=f"sqlite:///{scratch}/imported.db") as copilot:
                before += [(ticket, decide(copilot, ticket)) for ticket in tickets]
        print(f"| {folder.name} | {shares(before)} | {shares(after)} |", flush=True)


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
