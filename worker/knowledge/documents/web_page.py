"""Finds the article in a whole web page, and sees whether the page is for everyone."""

import re
from dataclasses import dataclass

from worker.knowledge.documents.paragraphs import Element
from worker.knowledge.documents.widgets import classes_of

_LANDMARKS = ("//*[@itemprop='articleBody']", "//article", "//main|//*[@role='main']")
_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog"}
_FURNITURE = re.compile(
    r"(?:^|[-_])(?:breadcrumbs?|sidebar|toc|navbar|nav|menu|footer|cookies?|consent|feedback|votes?|share"
    r"|social|related|pagination|pager|comments|subscribe|newsletter|author|byline|skip)(?:$|[-_])",
    re.IGNORECASE,
)
_SIGN_IN = re.compile(r"(?:please )?(?:(?:sign|log)[ -]?(?:in|on)|authenticat\w+|access denied)\b", re.I)
_NOT_INDEXED = re.compile(r"\b(?:noindex|none)\b(?<!:none)", re.IGNORECASE)
_MOST_OF_IT = 0.6
_SHORT_PAGE = 600


@dataclass(frozen=True)
class WebPage:
    content: Element
    title: str
    canonical: str | None


def forbids_indexing(directives: str) -> bool:
    return bool(_NOT_INDEXED.search(directives))


def is_noindex(root: Element) -> bool:
    for_robots = (m for m in root.iter("meta") if m.get("name", "").lower() in ("robots", "googlebot"))
    return any(forbids_indexing(meta.get("content", "")) for meta in for_robots)


def is_sign_in(page: WebPage) -> bool:
    """An article about signing in has no password box, and says more than a title and a button."""
    if _length(page.content) > _SHORT_PAGE:
        return False
    if any(box.get("type", "").lower() == "password" for box in page.content.iter("input")):
        return True
    title = re.split(r"\s[-|–—·]\s", page.title)[0]
    found = _SIGN_IN.match(title)
    return bool(found) and (_SIGN_IN.fullmatch(title) is not None or bool(page.content.xpath(".//form")))


def web_page(root: Element) -> WebPage:
    titles = root.xpath("//meta[@property='og:title']/@content") or root.xpath("//head/title/text()")
    canonical = root.xpath("//link[@rel='canonical']/@href") or root.xpath(
        "//meta[@property='og:url']/@content"
    )
    for element in list(root.iter("script", "style", "head", "nav", "noscript")):
        element.drop_tree()
    content = _main(root)
    heading = next(content.iter("h1"), next(root.iter("h1"), None))
    whole = _length(content)
    for element in content.xpath(
        ".//*[not(ancestor::p or ancestor::pre or ancestor::table or ancestor::li)]"
    ):
        if (
            _is_furniture(element)
            and element.find(".//h1") is None
            and _length(element) < whole * _MOST_OF_IT
        ):
            element.drop_tree()
    for element in content.iter():
        if not element.xpath("ancestor-or-self::pre"):
            element.text = element.text and re.sub(r"\s+", " ", element.text)
        if not element.xpath("ancestor::pre"):
            element.tail = element.tail and re.sub(r"\s+", " ", element.tail)
    title = next(iter(titles), "") or ("" if heading is None else heading.text_content())
    return WebPage(content, " ".join(title.split()), next(map(str, canonical), None))


def _length(element: Element) -> int:
    """Of its text outside links, which menus have little of."""
    return sum(len(text.strip()) for text in element.xpath(".//text()[not(ancestor::a)]"))


def _main(root: Element) -> Element:
    """The landmark that holds the text, or else the smallest part with the heading and most of the text."""
    whole = _length(root)
    for landmark in _LANDMARKS:
        best = max(root.xpath(landmark), key=_length, default=None)
        if best is not None and (best.find(".//h1") is not None or _length(best) > whole * (1 - _MOST_OF_IT)):
            return best
    around = root.xpath("(//h1)[last()]/ancestor::*")
    return next((each for each in reversed(around) if _length(each) >= whole * _MOST_OF_IT), root)


def _is_furniture(element: Element) -> bool:
    if element.tag == "footer" or element.get("role") in _ROLES:
        return True
    if element.tag in ("header", "aside"):
        return not element.xpath("ancestor::article|ancestor::main") or not element.xpath(".//p")
    if element.tag not in ("div", "ul", "ol", "form", "a", "span", "section"):
        return False
    # A section's id is often its heading's words.
    names = [*classes_of(element), *([element.get("id", "")] if element.tag == "div" else [])]
    return any(_FURNITURE.search(name) for name in names if re.fullmatch(r"[\w-]+", name))
