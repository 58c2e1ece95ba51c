"""What the site builders' components are for. To teach it another, add its name to a role."""

import re
from collections.abc import Mapping

_NAMES = {
    "wrapper": "tabs accordiongroup accordions cardgroup cardgrid cards columns column grid codegroup "
    "codetabs frame figure panel requestexample responseexample updates zoom center caption tree filetree "
    "mdxcodeblock",
    "words": "badge tooltip highlight kbd button link term",
    "raw": "raw verbatim",
    "steps": "steps stepper procedure",
    "step": "step",
    "tab": "tab tabitem tabstab codetab view",
    "fold": "accordion accordionitem details collapsible collapse toggle disclosure faq faqitem update",
    "note": "note tip info warning caution danger important check success error callout hint admonition "
    "aside alert notice banner example question code codeblock expandable prompt "
    "paramfield responsefield treefolder treefile",
    "link": "card linkcard tile embed contentref file",
    "icon": "icon",
    "picture": "image img themedimage screenshot",
    "unseen": "comment head doccardlist tocinline toc video youtube loom vimeo reactplayer",
    "include": "include includerelative render snippet partial",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
INLINE_ROLES = ("words", "raw", "icon", "picture")

_TITLES = ("title", "label", "summary", "header", "heading", "question", "name", "filename", "caption")
# A parameter's name stands under the place where it is sent.
_OTHER_TITLES = ("path", "query", "body", "date", "value", "text", "description")
# A box of these kinds says by its colour what a mail must say in a word.
_KINDS = {"note", "tip", "warning", "caution", "danger", "important", "example"}


def role_of(name: str) -> str | None:
    return _ROLES.get(re.sub(r"[-_.]", "", name.lower()))


def label_of(name: str, attributes: Mapping[str, str]) -> str:
    title = next(filter(None, map(attributes.get, (*_TITLES, *_OTHER_TITLES))), "")
    if title and name.lower().endswith("field"):
        about = [attributes.get("type"), "required" * (attributes.get("required", "false") != "false")]
        about.append(attributes.get("default") and f"default: {attributes['default']}")
        return f"{title} ({', '.join(filter(None, about))})" if any(about) else title
    if not title and role_of(name) in ("tab", "fold", "step"):
        return attributes.get("", "")
    kinds = (each.lower() for each in (name, *(attributes.get(key, "") for key in ("type", "style"))))
    return title or next((kind.capitalize() for kind in kinds if kind in _KINDS), "")
