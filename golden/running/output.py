"""Writes a run's folder."""

import json
import re
from importlib.resources import files
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from jinja2 import Environment, StrictUndefined

from golden.cases.files import write_record, write_text
from golden.running.compare import Comparison
from golden.running.run import RUN_FILE, TRANSCRIPTS_FILE, Run

REPORT_FILE = "report.html"
COMPARISON_FILE = "comparison.html"
GATES_FILE = "gates.json"
RUN_FILES = (
    RUN_FILE,
    TRANSCRIPTS_FILE,
    "metrics.json",
    "junit.xml",
    REPORT_FILE,
    COMPARISON_FILE,
    GATES_FILE,
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def save_run(run: Run, folder: Path) -> None:
    for outdated in (COMPARISON_FILE, GATES_FILE):
        (folder / outdated).unlink(missing_ok=True)
    write_text(folder / TRANSCRIPTS_FILE, run.transcript_lines())
    write_text(folder / "metrics.json", metrics_json(run))
    write_text(folder / "junit.xml", junit_xml(run))
    write_text(folder / REPORT_FILE, html_report(run))
    write_record(folder / RUN_FILE, run.record, brief=True)


def metrics_json(run: Run) -> str:
    """Holds no time and no hash of code, so that it changes only when a result does."""
    record = run.record
    content = {
        "operation": record.operation,
        **record.configuration.model_dump(include={"mode", "model", "policy_version", "lexical_fallback"}),
        **record.metrics.model_dump(mode="json"),
        "blocked_on": record.gate.blockers,
        "cases": {r.case_id: "passed" if r.passed else r.worst.failure_class for r in record.results},
    }
    return json.dumps(content, indent=2) + "\n"


def html_report(run: Run, comparison: Comparison | None = None) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["pretty"] = lambda data: json.dumps(data, indent=1, ensure_ascii=False)
    template = environment.from_string((files("golden") / "templates" / REPORT_FILE).read_text("utf-8"))
    scored = sorted(run.scored, key=lambda pair: (pair[1].passed, pair[0].risk, not pair[0].is_approval_case))
    return template.render(run=run, record=run.record, scored=scored, comparison=comparison)


def junit_xml(run: Run) -> str:
    suite = Element("testsuite", name="golden")
    for case, result in run.scored:
        element, worst = SubElement(suite, "testcase", classname=case.dataset, name=case.id), result.worst
        if not result.passed:
            kind = "skipped" if not case.gates else "failure" if worst.quality == "failed" else "error"
            detail = SubElement(element, kind, type=str(worst.failure_class), message=str(worst.reason))
            detail.text = "\n".join(line for s in worst.scores if s.status == "failed" for line in s.evidence)
    for case_id, why in run.record.left_out.items():
        SubElement(SubElement(suite, "testcase", classname="left-out", name=case_id), "skipped", message=why)
    for check in run.record.gate.checks:
        element = SubElement(suite, "testcase", classname=f"gate.{run.record.gate.gate}", name=check.metric)
        if check.blocks:
            SubElement(element, "failure", message=f"It is {check.shown}, and must be {check.needs}.")
    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n' + _NOT_XML.sub("\ufffd", tostring(root, "unicode")) + "\n"
    )
