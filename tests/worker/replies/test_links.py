from tests.support.copilot import NOW, policy_with
from worker.knowledge.passages import Passage
from worker.replies.parts import Prose, Quotation, Template
from worker.replies.renderer import ReplyRenderer

RENDERER = ReplyRenderer(policy_with().on(NOW.date()), "en")


def passage(title, url=True):
    link = f"https://help.example/{title.lower()}" if url else None
    return Passage(f"policy:{title}#a", title, title, "", f"About {title}.", "en", link)


def test_each_article_is_linked_once_at_the_end():
    export, seats = passage("Export"), passage("Seats")
    parts = [Prose("First.", (export, seats)), Quotation((export,)), Prose("Then.", (seats,))]
    text = RENDERER.body([*parts, Template("anything_else")])
    assert text.count("https://") == 2
    assert text.endswith(
        'another look.\n\nMore in our help article "Export". https://help.example/export\n'
        'More in our help article "Seats". https://help.example/seats'
    )


def test_an_article_with_no_link_is_named_once():
    notes = passage("Notes", url=False)
    assert RENDERER.body([Quotation((notes,))]).endswith("About Notes.")
    assert RENDERER.body([Prose("Like so.", (notes,))]) == 'Like so.\n\nMore in our help article "Notes".'
