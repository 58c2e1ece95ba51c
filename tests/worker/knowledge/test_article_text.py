import pytest

from worker.knowledge.articles import Document
from worker.knowledge.reading import finished, read_article

PAGE = """<!doctype html><html><head><title>Reset your password | Acme Help</title>
<link rel="canonical" href="https://help.acme.example/a/reset"></head><body>
<header><nav><a href="/">Home</a> <a href="/p">Pricing</a></nav></header>
<div class="cookie-banner">We use cookies. <button>OK</button></div>
<main><article><h1>Reset your password</h1>
<p>If you forgot your <b>password</b>, you can reset it yourself. See <a href="/a/sso">SSO</a> too.</p>
<h2>Steps</h2><ol><li>Open <strong>Sign in</strong>.</li><li>Follow the link that we send you.</li></ol>
</article></main><footer>All about Acme. <a href="/t">Terms</a></footer></body></html>"""


def read(content, markup="markdown", **more):
    return finished([read_article(Document("some-page", markup, content, **more))])[0]


def text_of(content, **more):
    return "\n\n".join(section.text for section in read(content, **more).sections)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("import {A,\n  B} from './a';\nexport const x = {\n\n a: 1 };\n\nHello.", "Hello."),
        ("import your contacts from a file.", "import your contacts from a file."),
        ('<div class="x"><img src={url("a.png")} /></div>\n* One\n* Two', "- One\n- Two"),
        ('<Note kind="tip">\n\nSave **often**.\n\n</Note>', "Note: Save often."),
        (":::tip Good to know\nIt is free.\n:::", "Good to know: It is free."),
        ("> [!WARNING]\n> It is final.", "Warning:\nIt is final."),
        ("Hi.{/* later */} <!-- secret -->\n\n<script>\n\nalert(1)</script>", "Hi."),
        (
            "Use {name}, `{{ total }}` and https://<your-domain>/<ID>.",
            "Use {name}, {{ total }} and https://<your-domain>/<ID>.",
        ),
        ("```js\nimport a from 'a'\n  <div>\n```", "import a from 'a'\n  <div>"),
        ("| Plan | Seats |\n|---|---|\n| Team | 5 |", "Plan / Seats\n- Team: 5"),
        ("3. Third\n   - inner\n4. Fourth", "3. Third\n   - inner\n4. Fourth"),
        (
            "See [us](https://a.example/x), [that](b.md) or [this](javascript:x).",
            "See us (https://a.example/x), that or [this](javascript:x).",
        ),
        ("Text.\n\n## Related articles\n\n- [A](a.md)\n\nWas this article helpful? Yes / No", "Text."),
    ],
)
def test_published_markup_becomes_clean_text(written, shown):
    assert text_of(written) == shown


def test_a_web_page_gives_its_main_content_title_and_address():
    article = read(PAGE, "page")
    assert (article.title, article.url) == ("Reset your password", "https://help.acme.example/a/reset")
    assert [section.text for section in article.sections] == [
        "If you forgot your password, you can reset it yourself. "
        "See SSO (https://help.acme.example/a/sso) too.",
        "1. Open Sign in.\n2. Follow the link that we send you.",
    ]


def test_repeated_headings_get_anchors_of_their_own():
    article = read("# T\n\n## Web\n\n### Steps\n\nA.\n\n## App\n\n### Steps\n\nB.\n\n## Help {#more}\n\nC.")
    assert [(each.anchor, each.heading) for each in article.sections] == [
        ("steps", "Web: Steps"),
        ("steps-2", "App: Steps"),
        ("more", "Help"),
    ]


@pytest.mark.parametrize(
    "front",
    [
        "draft: true",
        "published: false",
        "internal: true",
        "unlisted: true",
        "hidden: 'true'",
        "noIndex: true",
        "robots: noindex, follow",
        "search:\n  exclude: true",
        "groups: [staff]",
        "if: visitor.claims.beta",
        "title: a: [b\nhidden: true",
    ],
)
def test_an_unpublished_page_is_left_out(front):
    assert read_article(Document("a", "markdown", f"---\n{front}\n---\nText.")).why.startswith("hidden by")


def test_broken_front_matter_is_read_line_by_line():
    article = read("---\ntitle: a: [b\n---\nText.")
    assert (article.title, article.sections[0].text) == ("a: [b", "Text.")


def test_a_long_section_is_cut_but_its_steps_stay_together():
    filler = "This sentence is here only to take up some room in the section. " * 10
    steps = "\n".join(
        f"{number}. Do the thing that comes next, with care and attention." for number in range(1, 31)
    )
    parts = [
        section.text for section in read(f"{filler}\n\n{filler}\n\nDo this:\n\n{steps}\n\n{filler}").sections
    ]
    assert len(parts) == 3
    assert parts[1].endswith(f"Do this:\n\n{steps}")
