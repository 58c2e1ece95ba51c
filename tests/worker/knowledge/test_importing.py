import gzip
import json
import shutil
from pathlib import Path

import pytest

from infra.errors import Invalid, Unavailable
from infra.store import Store, articles
from tests.support.help_centre import ARTICLES, served_site, write_articles
from worker.knowledge import importing
from worker.knowledge.importing import fetch, import_articles


@pytest.fixture
def site():
    with served_site() as server:
        yield server


def load(store, source, encoder=None, **options):
    return import_articles(store, encoder, fetch(source, **options))


def stored(store):
    with store.read() as connection:
        return {each.page: each for each in articles.listed(connection)}


def web_page(title):
    article = f"<article><h1>{title}</h1><p>All about {title}.</p></article>"
    return f"<html><body><nav>Menu</nav>{article}</body></html>"


def sitemap(kind, entry, urls):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return (
        f'<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'
    )


def test_importing_again_embeds_only_what_changed(database_url, reader, monkeypatch):
    store = Store.open(database_url)
    assert load(store, write_articles(), reader.encoder).added == 5
    embedded, embed = [], importing.embed
    monkeypatch.setattr(importing, "embed", lambda a, e: embedded.append(a.page) or embed(a, e))
    assert load(store, "help", reader.encoder).unchanged == 5

    write_articles(articles={"slack.md": "# Connect Slack\n\nAsk an admin.", "new.txt": "New\n\nIt is new."})
    Path("help/holidays.md").unlink()
    done = load(store, "help", reader.encoder)

    assert (done.added, done.updated, done.removed, done.unchanged) == (1, 1, 1, 3)
    assert sorted(embedded) == ["new", "slack"]
    assert set(stored(store)) == {"new", "slack", "refunds", "rounding", "timesheets/export"}
    store.close()


def test_an_unreadable_file_is_named_and_keeps_its_stored_copy(store):
    load(store, write_articles())
    Path("help/slack.md").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    Path("help/guide.pdf").write_text("%PDF")
    done = load(store, "help")
    assert [cause.partition(":")[0] for cause in done.skipped] == ["help/slack.md", "help/guide.pdf"]
    assert len(stored(store)) == 5


def test_an_empty_or_missing_source_changes_nothing(store):
    load(store, write_articles())
    shutil.rmtree("help")
    with pytest.raises(Invalid, match="there is no folder"):
        load(store, "help")
    Path("help").mkdir()
    with pytest.raises(Invalid, match="holds no article"):
        load(store, "help")
    assert len(stored(store)) == 5


def test_sources_leave_each_other_alone_and_a_moved_folder_is_not_doubled(store):
    load(store, write_articles())
    load(store, write_articles("other", {"slack.md": "# Slack for partners\n\nIt differs."}))
    assert (stored(store)["slack"].title, stored(store)["slack-2"].title) == (
        "Connect Slack",
        "Slack for partners",
    )

    shutil.move("help", "moved")
    done = load(store, "moved")
    assert (done.moved, done.added, len(stored(store))) == (5, 0, len(ARTICLES) + 1)
    load(store, "moved", base_url="https://help.tallyho.example/")
    assert stored(store)["slack"].url == "https://help.tallyho.example/slack"


def test_a_sitemap_gives_its_own_sites_pages(store, site):
    urls = [f"{site.url}/{path}" for path in ("help/a", "help/b.html", "help/c", "help/gone", "blog/x")]
    site.pages = {
        "/sitemap.xml": sitemap(
            "sitemapindex", "sitemap", [f"{site.url}/part.xml.gz", f"{site.url}/sitemap.xml"]
        ),
        "/part.xml.gz": gzip.compress(
            sitemap("urlset", "url", [*urls, "https://elsewhere.invalid/help/z"]).encode()
        ),
        "/help/a": (301, {"location": "/help/a/"}),
        "/help/a/": web_page("Alpha"),
        "/help/b.html": web_page("Beta"),
        "/help/c": web_page("Gamma"),
        "/blog/x": web_page("News"),
    }
    assert load(store, f"{site.url}/help").skipped == []
    assert {page: each.title for page, each in stored(store).items()} == {
        "help/a": "Alpha",
        "help/b": "Beta",
        "help/c": "Gamma",
    }

    site.pages |= {"/help/b.html": (500, {}), "/help/c": (404, {})}
    assert load(store, f"{site.url}/help").skipped == [f"{site.url}/help/b.html: the site answered 500"]
    site.pages["/part.xml.gz"] = (500, {})
    with pytest.raises(Unavailable):
        load(store, f"{site.url}/help")
    assert set(stored(store)) == {"help/a", "help/b"}


def test_zendesk_gives_only_published_public_articles(store, site):
    def page(more, *listed):
        full = [{"title": f"Number {each['id']}", "body": "<p>Text.</p>", **each} for each in listed]
        return json.dumps({"articles": full, "meta": {"has_more": more, "after_cursor": "next"}})

    api, size = "/api/v2/help_center", "articles?page%5Bsize%5D=100"
    second = f"{api}/en-us/{size}&page%5Bafter%5D=next"
    site.pages = {
        f"{api}/locales": json.dumps({"locales": ["en-us", "de"]}),
        f"{api}/en-us/{size}": page(
            True, {"id": 1}, {"id": 2, "draft": True}, {"id": 3, "user_segment_id": 7}
        ),
        second: page(False, {"id": 4, "user_segment_ids": [7]}, {"id": 5, "user_segment_ids": []}),
        f"{api}/de/{size}": page(False, {"id": 1}),
    }
    load(store, f"{site.url}/hc")
    site.pages[second] = (500, {})
    with pytest.raises(Unavailable):
        load(store, f"{site.url}/hc")
    assert {page: each.language for page, each in stored(store).items()} == {
        "de/1": "de",
        "en-us/1": "en",
        "en-us/5": "en",
    }


def test_a_page_that_is_no_longer_public_goes_at_the_next_import(store, site):
    names = ["open", "meta", "robots", "partners", "refused", "away", "form", "moved"]
    site.pages = {f"/{name}": web_page(name) for name in names}
    site.pages["/sitemap.xml"] = sitemap("urlset", "url", [f"{site.url}/{name}" for name in names])
    assert load(store, site.url).added == len(names)

    site.pages |= {
        "/meta": '<meta name="robots" content="noindex">' + web_page("meta"),
        "/robots.txt": "User-agent: *\nDisallow: /rob*s$",
        "/partners": (302, {"location": "/users/sign_in?next=x"}),
        "/users/sign_in?next=x": web_page("Welcome"),
        "/refused": (401, {}),
        "/away": (302, {"location": "https://elsewhere.invalid/"}),
        "/form": "<h1>Members</h1><p>Enter your details.</p><form><input type=password></form>",
        "/moved": (301, {"location": "/open"}),
    }
    assert set(load(store, site.url).not_public) == set(names[1:-1])
    assert set(stored(store)) == {"open"}


def test_the_last_page_goes_too_once_it_is_hidden(store):
    load(store, write_articles(articles={"a.md": "Text."}))
    write_articles(articles={"a.md": "+++\ndraft = true\n+++\nText."})
    with pytest.raises(Invalid, match="hidden by `draft`"):
        load(store, "help")
    assert not stored(store)


@pytest.mark.parametrize("unknown", ["<html>Not found</html>", (403, {})])
@pytest.mark.parametrize("place", ["/sitemap.xml", "/maps/all.txt"])
def test_the_sitemap_of_a_part_of_a_large_site_is_found(store, site, place, unknown):
    urls = [f"{site.url}/help/a", *(f"{site.url}/shop/{number}" for number in range(21_000))]
    site.pages = {"/help/sitemap.xml": unknown, "/help/a": web_page("Alpha")}
    if place.endswith(".txt"):
        site.pages |= {"/robots.txt": f"Sitemap: {site.url}{place}", place: "\n".join(urls)}
    else:
        site.pages[place] = sitemap("urlset", "url", urls)
    assert load(store, f"{site.url}/help").added == 1


def test_a_change_in_an_included_file_reaches_its_page(store):
    write_articles(articles={"a.md": '{% include "_includes/b.md" %}', "_includes/b.md": "Old."})
    load(store, "help")
    Path("help/_includes/b.md").write_text("New.")
    assert load(store, "help").updated == 1
