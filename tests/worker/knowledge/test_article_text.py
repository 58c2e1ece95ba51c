import pytest

from worker.knowledge.articles import Document
from worker.knowledge.extraction import finished, read_article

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


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (
            '<Steps>\n    <Step title="Pick">\n        Choose **one**:\n\n'
            "        - A\n        - B\n        - C\n"
            '        <video\n          src="a.mp4"\n        ></video>\n'
            '    </Step>\n    <Step title="Go" />\n</Steps>',
            "1. Pick\n   Choose one:\n   - A\n   - B\n   - C\n2. Go",
        ),
        (
            '<Tabs>\n<TabItem value="w" label="Web">Click.</TabItem>\n'
            '<Tab title="App">\nTap.\n</Tab>\n</Tabs>',
            "Web: Click.\n\nApp: Tap.",
        ),
        (
            "{% stepper %}\n{% step %}\n### Open\nIt.\n{% endstep %}\n{% step %}\nSave.\n{% endstep %}\n"
            '{% endstepper %}\n{% hint style="danger" %}\nFinal.\n{% endhint %}',
            "1. Open\n   It.\n2. Save.\n\nDanger: Final.",
        ),
        (
            '=== "Web"\n\n    Press ++ctrl+s++ :material-check:.\n\n???+ tip "Why"\n    It is **safe**.\n\n'
            "[Go](https://a.example){ .md-button }",
            "Web: Press Ctrl+S.\n\nWhy: It is safe.\n\nGo (https://a.example)",
        ),
        ('```text title="Address"\n/v2\n```', "Address:\n/v2"),
        ("It is ~~9~~ 5.[^1]\n\n<del>Free.</del>\n\n[^1]: Per seat.", "It is 5. (Per seat.)"),
        ("Click ![More](m.svg), then <button>Save</button>.\n\n![A screen](s.png)", "Click More, then Save."),
        ("Ask [us](mailto:a@b.example?subject=Hi).", "Ask us (a@b.example)."),
        ("Click **Add impact **now.", "Click Add impact now."),
        ("#\xa0Title\n\nText.", "Text."),
        ('Shown.<span style="display: none">Not shown.</span>', "Shown."),
        (
            "<table><tr><th>Plan<th>Web<th>App<tr><td rowspan=2>Team<td colspan=2>5<tr><td>6<td>7</table>",
            "- Plan: Team\n  Web: 5\n  App: 5\n- Plan: Team\n  Web: 6\n  App: 7",
        ),
    ],
)
def test_components_keep_their_labels_and_lose_their_markup(written, shown):
    assert text_of(written) == shown
    assert not any(section.flaws for section in read(written).sections)


@pytest.mark.parametrize(
    ("written", "markup", "flaw"),
    [
        ("Prices:\n\n<PriceList />", "markdown", "unknown component PriceList"),
        ("{% if beta %}\n## New\nSoon.\n{% endif %}", "markdown", "unknown component if"),
        ("Kept for {{days}} days.", "markdown", "unfilled {{days}}"),
        ("<p>Call {{dc.phone}}.</p>", "html", "unfilled {{dc.phone}}"),
        ("Kept for {days} days.", "mdx", "unfilled {days}"),
        ("Click ![](m.svg), then wait.", "markdown", "picture with no description in a sentence"),
    ],
)
def test_what_cannot_be_shown_is_marked(written, markup, flaw):
    [section] = read(written, markup).sections
    assert section.flaws == (flaw,)
    assert flaw in section.text


def test_a_question_that_folds_and_a_step_with_only_a_picture_keep_their_headings():
    article = read(
        '# T\n\n## Step 1: Open\n\n![](a.png)\n\n## End\n\n<Accordion title="Free?">No.</Accordion>'
    )
    assert [(each.heading, each.text) for each in article.sections] == [
        ("Step 1: Open", ""),
        ("End: Free?", "No."),
    ]


def test_a_web_pages_tabs_keep_their_names_and_its_comments_are_left_out():
    tabs = '<ul role="tablist"><li role="tab">Web</li><li role="tab">App</li></ul>'
    panels = '<div><div role="tabpanel">Click it.</div><div role="tabpanel" hidden>Tap it.</div></div>'
    page = f'<main><h1>Save</h1><div>{tabs}{panels}</div><div class="post-comments">No!</div></main>'
    assert text_of(page, markup="page") == "Web: Click it.\n\nApp: Tap it."
