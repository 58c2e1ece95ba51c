"""The manual's walk-throughs run as written, and every other command in it is one that the program takes."""

import json
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from typer.main import get_command

from support_copilot.cli import app
from support_copilot.sample_inbox import SAMPLE_ARTICLES
from tests.support.cli import started
from tests.support.servers import free_port

ROOT = Path(__file__).parents[2]
COMMAND = re.compile(r"[^\n]*<<END\n.*?\nEND\n|[^\n]+\n", re.DOTALL)


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text("utf-8").replace("\\\n", ""), re.DOTALL)


def run_until_decided(arguments, tickets):
    log = Path("service.log")
    with started(*arguments, *(["--port", free_port()] if arguments == ["up"] else []), log=log) as service:
        deadline = time.monotonic() + 120
        while log.read_text().count("Decided") < tickets:
            assert service.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)


def follow(cli, steps, tickets):
    """Runs each sh block, and finds each line of a text block in the output of the block before it."""
    output = ""
    for kind, block in steps:
        if kind == "text":
            assert [line for line in block.splitlines() if line not in output] == [], output
            continue
        output = ""
        for command in COMMAND.findall(block):
            if not command.startswith("support-copilot "):
                subprocess.run(["sh", "-ec", command], check=True, timeout=30)
            elif (arguments := shlex.split(command, comments=True)[1:]) in (["worker"], ["up"]):
                run_until_decided(arguments, tickets)
            else:
                output += cli(*arguments, status=int("# exits 1" in command), input="y\n" * 20)


def test_the_readme_leads_to_the_answer_that_it_shows(cli):
    readme = (ROOT / "README.md").read_text("utf-8")
    question, answer = re.search(r"^\| An answer \| (.*) \| (.*) … \|$", readme, re.MULTILINE).groups()
    [steps] = [block for _, block in blocks("README.md") if "articles import" in block]
    shutil.copytree(SAMPLE_ARTICLES, "help")
    Path("tickets.csv").write_text(f'body\n"{question}"\n')

    follow(cli, [("sh", steps.partition("\n")[2])], tickets=1)

    reply = json.loads(cli("events").splitlines()[0])["data"]["decision"]["reply"]
    assert answer in " ".join(reply.split())


def test_the_quickstart_works_as_written(cli):
    shutil.copytree(SAMPLE_ARTICLES, "help")
    Path("past.csv").write_text("body,reply\nCan we pause our plan?,Yes.\n")
    Path("tickets.csv").write_text("customer_email,body\nana@acme.example,Please refund INV-7.\n")
    columns = "order_id,customer_email,status,currency,total,placed_at"
    Path("orders.csv").write_text(f"{columns}\nINV-7,ana@acme.example,paid,USD,480,{time.strftime('%F')}\n")

    follow(cli, blocks("docs/quickstart.md"), tickets=1)

    assert "Can we pause our plan?" in Path("report/report.html").read_text()
    assert "480.00" in cli("approvals", "list")


def test_the_tutorial_works_as_written(cli):
    follow(cli, blocks("docs/tutorial.md"), tickets=1)
    assert not re.search("mei|chen|lotus|555 0134", Path("golden-team/cases/rpt-1.yaml").read_text(), re.I)
    assert "status: open" in Path("golden-team/incidents/INC-1.yaml").read_text()


def test_the_routing_example_is_a_valid_policy(cli):
    cli("init", "--company", "Acme")
    [(_, routing)] = blocks("docs/routing.md")
    Path("policy/routing.yaml").write_text(routing)
    assert "OK" in cli("policy", "check")


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_every_command_shown_exists_with_its_options(page):
    shown = re.findall(r"(?:^|[`/])support-copilot ([a-z][^`\n|#]*)", page.read_text("utf-8"), re.MULTILINE)
    program = get_command(app)
    for words in map(str.split, shown):
        command = program
        while words and hasattr(command, "commands") and words[0][0].islower():
            assert words[0] in command.commands, words
            command = command.commands[words.pop(0)]
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"(?<![\w-])--[a-z-]+", " ".join(words))) <= {*known, "--help"}, words
