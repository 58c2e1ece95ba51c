"""Folders as Mintlify, GitBook, MkDocs and Docusaurus keep them."""

import json
from pathlib import Path

import pytest

from infra.errors import Invalid
from worker.knowledge.sources.contents import read_source
from worker.knowledge.sources.folder import read_folder


def site(files, folder="site", **options):
    for name, text in files.items():
        Path("site", name).parent.mkdir(parents=True, exist_ok=True)
        Path("site", name).write_text(text, "utf-8")
    read = read_source(read_folder(Path(folder), "https://help.example"), **options)
    return {article.page: article for article in read.articles}


def pages(*names):
    return {name: f"All about {name}." for name in names}


def text_of(article):
    return "\n\n".join(section.text for section in article.sections)


def test_mintlify_publishes_only_what_its_navigation_shows():
    groups = [{"group": "c", "pages": ["a", {"pages": ["deep/b"]}]}, {"hidden": True, "pages": ["d"]}]
    settings = {"docs.json": json.dumps({"navigation": {"groups": groups}})}
    files = settings | pages("a.mdx", "deep/b.mdx", "deep/e.mdx", "c.mdx", "d.mdx")
    assert set(site(files)) == {"a", "deep/b"}
    assert set(site(files, "site/deep")) == {"b"}
    with pytest.raises(Invalid, match="says what is published"):
        site({"docs.json": "{"})


def test_gitbook_leaves_out_what_is_unlisted_or_below_a_hidden_page():
    summary = "* [A](a.md)\n* [B](b/README.md)\n  * [C](b/c.md)\n* [D](<d e.md>)"
    files = pages("a.md", "b/c.md", "d e.md", "f.md") | {"b/README.md": "---\nhidden: true\n---\nSoon."}
    assert set(site(files | {"SUMMARY.md": summary})) == {"a", "d e"}


def test_mkdocs_leaves_out_drafts_and_pages_that_nothing_leads_to():
    settings = "nav:\n- A: a.md\n- beta.md\ndraft_docs: beta.md\nx: !!python/name:a.b\nextra: {days: 30}"
    files = pages("README.md", "docs/b.md", "docs/c.md", "docs/beta.md")
    read = site(files | {"mkdocs.yml": settings, "docs/a.md": "Kept for {{ days }} days. See [B](b.md)."})
    assert set(read) == {"docs/a", "docs/b"}
    assert text_of(read["docs/a"]) == "Kept for 30 days. See B (https://help.example/b)."


def test_docusaurus_gives_the_newest_released_version_under_its_published_path():
    files = pages("docs/01-a.md", "versioned_docs/version-2/01-a.md", "versioned_docs/version-1/01-a.md")
    [article] = site(files | {"versions.json": '["2", "1"]'}).values()
    assert (article.url, "version-2" in text_of(article)) == ("https://help.example/docs/a", True)


def test_links_follow_slugs_and_index_pages():
    read = site(
        pages("leave/days.md", "costs/README.md")
        | {
            "x/plan.md": "---\nslug: /plans\n---\nText.",
            "leave/index.md": "[A](days.md), [B](../x/plan.md#b).",
        }
    )
    assert read["costs/README"].url == "https://help.example/costs"
    assert (
        text_of(read["leave/index"])
        == "A (https://help.example/leave/days), B (https://help.example/plans#b)."
    )


@pytest.mark.parametrize(
    "include",
    [
        "import Steps from '/shared/steps.mdx';\n\n<Steps what=\"Save\" />",
        '{% include "shared/steps.mdx" what="Save" %}',
    ],
)
def test_an_included_file_stands_in_its_page_and_is_no_page_itself(include):
    read = site({"a.mdx": include, "shared/steps.mdx": "1. Open it.\n2. Press {what}."})
    assert {page: text_of(each) for page, each in read.items()} == {"a": "1. Open it.\n2. Press Save."}


@pytest.mark.parametrize("target", ["gone.md", "../outside.md", ".env", "a.md", "draft.md"])
def test_an_include_that_is_missing_private_or_endless_is_a_flaw(target):
    Path("outside.md").write_text("SECRET")
    files = {".env": "SECRET", "draft.md": "---\ndraft: true\n---\nSECRET"}
    article = site(files | {"a.md": f'Do this:\n\n--8<-- "{target}"'})["a"]
    assert article.sections[0].flaws == (f"missing include {target}",)
    assert "SECRET" not in text_of(article)


def test_a_team_can_say_that_replies_do_without_a_component():
    [section] = site({"a.mdx": "Text.\n\n<Advert />"}, ignored=["Advert"])["a"].sections
    assert (section.text, section.flaws) == ("Text.", ())
