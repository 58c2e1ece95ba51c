"""Rewrites HTML that needs a style sheet or a script to make sense, and drops what no reader sees."""

import re

from worker.knowledge.documents.paragraphs import Element

_UNSEEN = (
    *("script", "style", "head", "nav", "video", "audio", "iframe", "noscript", "template", "select"),
    *("textarea", "x-unseen", "s", "del", "strike"),
)
_NOT_SHOWN = re.compile(r"display\W+none|visibility\W+hidden|line-through")
_ONLY_FOR_TOOLS = {"headerlink", "hash-link", "linenos", "footnote-backref", "md-clipboard"}


def classes_of(element: Element) -> list[str]:
    names: list[str] = element.get("class", "").split()
    return names


def simplify(root: Element) -> None:
    _label_tabs(root)
    opened = set(root.xpath("//@aria-controls"))
    for element in root.xpath(".//*[@hidden or @style or @class]"):
        is_hidden = element.get("hidden") is not None or _NOT_SHOWN.search(element.get("style", ""))
        can_be_opened = element.tag == "x-tab" or element.get("id") in opened
        if (is_hidden and not can_be_opened) or _ONLY_FOR_TOOLS.intersection(classes_of(element)):
            element.drop_tree()
        elif "admonition-title" in classes_of(element):
            element.tag, element.getparent().tag = "summary", "x-note"
    for element in list(root.iter(*_UNSEEN)):
        element.drop_tree()
    _place_footnotes(root)
    for button in list(root.iter("button")):
        _keep_in_sentence(button)
    for caption in list(root.iter("figcaption")):
        if not caption.getparent().xpath(".//table|.//pre"):
            caption.drop_tree()  # it speaks of a picture that a mail does not show


def _label_tabs(root: Element) -> None:
    """Gives each panel the words of its tab, which stands elsewhere in the page."""
    below: dict[Element, list[Element]] = {}
    for panel in root.xpath(".//*[@role='tabpanel' or contains(@class, 'tabbed-block')]"):
        for ancestor in panel.iterancestors():
            below.setdefault(ancestor, []).append(panel)
    for bar in root.xpath(".//*[@role='tablist' or contains(@class, 'tabbed-labels')]"):
        tabs = bar.xpath(".//*[@role='tab']|./label")
        found = next((below[each] for each in bar.iterancestors() if each in below), [])
        panels = [each for each in found if each.getparent() is found[0].getparent() and each.tag != "x-tab"]
        for number, panel in enumerate(panels):
            own = [
                tab
                for tab in tabs
                if tab.get("id", 0) == panel.get("aria-labelledby")
                or tab.get("aria-controls", 0) == panel.get("id")
            ]
            selected = [tab for tab in tabs if tab.get("aria-selected") == "true"]
            for tab in (own or (tabs[number:] if len(panels) >= len(tabs) else selected))[:1]:
                panel.tag = "x-tab"
                panel.set("title", tab.text_content())
        bar.drop_tree()


def _place_footnotes(root: Element) -> None:
    """A footnote often holds the condition of its sentence, and the two may not be quoted together."""
    for notes in root.xpath(".//*[@class='footnotes' or @class='footnote'][ol]"):
        texts = {f"#{note.get('id')}": " ".join(note.text_content().split()) for note in notes.iter("li")}
        notes.drop_tree()
        for link in root.xpath(".//sup/a"):
            if text := texts.get(link.get("href")):
                link.clear(keep_tail=True)
                link.text = f" ({text})"


def _keep_in_sentence(button: Element) -> None:
    """A button alone is the page's own, such as Copy, unless it opens a part of the page."""
    parent = button.getparent()
    if button.get("aria-expanded") is not None:
        button.tag = "span"
    elif not parent.xpath("./text()[normalize-space()]") and parent.tag not in ("li", "td", "b", "strong"):
        button.drop_tree()
