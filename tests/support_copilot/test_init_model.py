"""`init` chooses a model. Every address here is the fake's, so no test reaches a real server."""

import stat
from pathlib import Path

import pytest

from infra.settings import Settings
from support_copilot.cli import setup
from tests.support.fake_llm import KEY, FakeLlm, Reply

ENV = Path(".env")
LOCAL, OPENAI, ANTHROPIC, NONE = "1234"


@pytest.fixture
def init(cli):
    return lambda *options, **more: cli("init", "--company", "Acme", *options, **more)


@pytest.fixture
def answer(init, monkeypatch):
    """Runs `init` at a terminal, and types one line for each question."""

    def run(*lines, options=(), **more):
        with monkeypatch.context() as patch:
            patch.setattr(setup, "_at_terminal", lambda: True)
            return init(*options, input="".join(f"{line}\n" for line in lines), **more)

    return run


def key_sent(llm):
    headers = llm.requests[-1].headers
    return headers.get("x-api-key") or headers["authorization"].removeprefix("Bearer ")


def test_a_local_server_is_saved_and_tried_with_prose_on_by_default(answer, llm):
    output = answer(LOCAL, llm.url, "qwen3:8b", "", "")

    saved = Settings.load()
    assert (saved.model, saved.model_base_url, saved.model_prose) == ("compatible:qwen3:8b", llm.url, True)
    assert "An LLM is recommended" in output
    assert "The model works." in output
    assert [request.body["model"] for request in llm.requests] == ["qwen3:8b"]


@pytest.mark.parametrize(("number", "provider"), [(OPENAI, "openai"), (ANTHROPIC, "anthropic")])
def test_a_typed_key_is_hidden_and_only_the_owner_can_read_it(answer, llm, number, provider):
    ENV.touch()
    ENV.chmod(0o644)
    output = answer(number, "fake", KEY, "n", options=["--model-base-url", llm.url])

    assert (llm.requests[0].provider, key_sent(llm), Settings.load().model_prose) == (provider, KEY, False)
    assert KEY not in output
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600


def test_a_key_in_the_environment_is_used_and_not_copied(answer, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    output = answer(OPENAI, "fake", "y", options=["--model-base-url", llm.url])

    assert key_sent(llm) == KEY
    assert KEY not in output + ENV.read_text()


def test_none_asks_no_more(answer):
    assert "Model:  builtin" in answer(NONE)
    assert Settings.load().model == "builtin"


def test_a_wrong_answer_is_asked_again(answer, llm):
    answer("5", LOCAL, "no address", llm.url, "two words", " ", "compatible:fake", "", "")

    assert Settings.load().model == "compatible:fake"


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (Reply(status=401), "refused the key"),
        (Reply(status=404), "ollama pull"),
        (Reply(hang_up=True), "must be running"),
        (Reply(text="Hello"), "did not call a tool"),
    ],
)
def test_a_failed_try_says_what_to_do_and_the_rest_is_set_up(init, llm, reply, remedy):
    llm.behaviour = lambda request: reply
    output = init("--model", "compatible:fake", "--model-base-url", llm.url)

    assert output.count(remedy) == 1
    assert (Settings.load().model, Settings.load().policy) == ("compatible:fake", Path("policy"))


def test_a_script_is_told_of_a_missing_key_and_is_not_asked(init, llm):
    assert "needs a key" in init("--model", "anthropic:fake", "--model-base-url", llm.url)
    assert llm.requests == []


def test_a_script_with_no_option_leaves_the_model_alone(init, llm):
    init("--model", "compatible:fake", "--model-base-url", llm.url, "--prose")
    before = ENV.read_text()
    init()

    assert (ENV.read_text(), len(llm.requests), Settings.load().model_prose) == (before, 1, True)


def test_again_enter_keeps_each_answer_and_a_key_can_be_replaced(answer, llm):
    answer(LOCAL, llm.url, "fake", "mistyped", "n")
    before = ENV.read_text()
    # The address is typed, so that a fault here cannot fall back on Ollama's port.
    assert f"[{llm.url}]" in answer("", llm.url, "", "", "")
    assert ENV.read_text() == before

    answer("", llm.url, "", KEY, "")
    assert key_sent(llm) == KEY


def test_changing_the_model_keeps_the_other_lines_and_mends_a_wrong_one(init, llm):
    others = "# Ours\nSUPPORT_COPILOT_LEASE_SECONDS=45\nOTHER='a b'\n"
    Path("shared.env").write_text(f"{others}SUPPORT_COPILOT_MODEL=gpt\nSUPPORT_COPILOT_MODEL_API_KEY={KEY}")
    ENV.symlink_to("shared.env")
    init("--model", "compatible:one", "--model-base-url", llm.url)
    init("--model", "compatible:two")

    assert ENV.is_symlink()
    assert ENV.read_text().startswith(others)
    assert [request.body["model"] for request in llm.requests] == ["one", "two"]
    assert key_sent(llm) == KEY


def test_a_key_does_not_follow_to_another_server(answer, init, llm):
    answer(LOCAL, llm.url, "fake", KEY, "")
    with FakeLlm() as other:
        assert "Removed" in init("--model-base-url", other.url)
        assert key_sent(other) != KEY

    init("--model", "builtin")
    assert Settings.load().model_base_url is None


def test_an_environment_that_overrides_the_choice_is_named(init, llm, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_MODEL", "builtin")

    assert "Unset SUPPORT_COPILOT_MODEL." in init("--model", "compatible:fake", "--model-base-url", llm.url)
    assert llm.requests == []


@pytest.mark.parametrize(
    "options",
    [
        ["--model", "gpt"],
        ["--model", "compatible:fake"],
        ["--model", "compatible:fake", "--model-base-url", "nowhere"],
        ["--prose"],
    ],
)
def test_bad_options_are_refused_before_anything_is_made(init, options):
    init(*options, status=2)

    assert list(Path().iterdir()) == []
