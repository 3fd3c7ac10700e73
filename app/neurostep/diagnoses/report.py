"""Puts the engine's findings into words."""

from typing import Any

from neurostep.wording import Language, say, sentences
from neurostep_engine.diagnosis.findings import Finding
from neurostep_engine.diagnosis.trials import Remedy
from neurostep_engine.document import Part

# The API counts these from 0, and people from 1.
_POSITIONS = {"sample", "samples", "neuron", "neurons", "layer", "input", "high", "low"}
_LONGEST_LIST = 12


class TestedRemedy(Part):
    message: str
    outcome: str
    """What happened when the server ran it."""
    changes: dict[str, Any]
    """The document's top-level keys to replace. The run then starts from step 0."""
    steps: int
    """How far the server ran it."""
    error: float | None
    wrong: int | None
    """Training samples then in the wrong class; null without classes."""


class WordedFinding(Part):
    name: str
    title: str
    message: str
    """The cause, with its evidence."""
    evidence: dict[str, Any]
    remedy: TestedRemedy | None
    """Null when nothing that was tried worked."""


class Diagnosis(Part):
    step: int
    findings: list[WordedFinding]


def _shown(value: Any, language: Language, first: int = 0) -> str:
    if isinstance(value, list):
        items = [_shown(item, language, first) for item in value[:_LONGEST_LIST]]
        return say(language, "diagnoses.comma").join(items + ["…"] * (len(value) > len(items)))
    if isinstance(value, float):
        return f"{value:.4g}".replace("-", "−")
    return f"{value + first:,}" if isinstance(value, int) else str(value)


def _sentences(name: str, evidence: dict[str, Any]) -> list[str]:
    if name == "not_separable" and evidence.get("held"):
        return ["held"]
    if name == "rate_too_high":
        return [evidence["effect"], *(["bound"] if evidence["bound"] else [])]
    return ["message"]


def _tested(remedy: Remedy, language: Language) -> TestedRemedy:
    def words(key: str, **values: Any) -> str:
        shown = {name: _shown(value, language) for name, value in values.items()}
        return say(language, f"diagnoses.{key}", **shown)

    actions = [
        words(f"mends.{name}_{value}" if isinstance(value, str) else f"mends.{name}", value=value)
        for name, value, _ in remedy.mends
    ]
    result = "error" if remedy.wrong is None else "some_wrong" if remedy.wrong else "all_right"
    proof = {"steps": remedy.steps, "error": remedy.error, "wrong": remedy.wrong}
    return TestedRemedy(
        message=sentences(*actions),
        outcome=words(f"outcomes.{'finite' if remedy.error is None else result}", **proof),
        changes=remedy.changes,
        steps=remedy.steps,
        error=remedy.error,
        wrong=remedy.wrong,
    )


def _worded(finding: Finding, language: Language) -> WordedFinding:
    name, evidence, remedy = finding
    values = {key: _shown(value, language, key in _POSITIONS) for key, value in evidence.items()}
    parts = (say(language, f"diagnoses.{name}.{k}", **values) for k in _sentences(name, evidence))
    return WordedFinding(
        name=name,
        title=say(language, f"diagnoses.{name}.title"),
        message=sentences(*parts),
        evidence=evidence,
        remedy=_tested(remedy, language) if remedy else None,
    )


def report(step: int, findings: list[Finding], language: Language) -> Diagnosis:
    return Diagnosis(step=step, findings=[_worded(finding, language) for finding in findings])
