"""The rule in force, and the one sentence on why a step did what it did."""

import numpy as np

from neurostep.explanations.sheet import Sheet
from neurostep_engine.layered.state import StepRecord

_RULES = {
    "hebb": r"{o}\,{x}",
    "perceptron": r"({d} - {o})\,{x}",
    "perceptron_mistake": r"{d}\,{x} \quad ({o} \ne {d})",
    "delta": r"{two}({d} - {o})\,f'({net})\,{x}",
    "lms": r"{two}({d} - {net})\,{x}",
    "correlation": r"{d}\,{x}",
    "winner_take_all": r"({x} - {w}) \quad (j = j^*)",
    "outstar": r"({d} - {w})\,{x}",
    "backprop": r"{signal}\,{x}",
}


def rule_formula(sheet: Sheet) -> str:
    facts, names, learning = sheet.facts, sheet.facts.names, sheet.facts.learning
    if learning.rule == "none":
        return ""
    template = _RULES[learning.rule]
    if learning.rule == "delta" and learning.loss == "cross_entropy":
        template = _RULES["perceptron"]
    weight = names.link(0, "j", "i").tex
    pull = template.format(
        x=names.unit("output", -1, "i").tex,
        o=names.unit("output", 0, "j").tex,
        d=names.unit("target", 0, "j").tex,
        net=names.unit("net", 0, "j").tex,
        signal=names.unit("signal", 0, "j").tex,
        w=weight,
        two="2" if learning.loss == "sse" else "",
    )
    minus = "-" if learning.rule == "backprop" and names.sign < 0 else ""
    return rf"\Delta {weight} = {minus}{facts.rate.symbol}\,{pull}"


def summarise(sheet: Sheet, record: StepRecord) -> str:
    facts, rule, last = sheet.facts, sheet.facts.learning.rule, record.layers[-1]
    if rule == "none" and not facts.moves_unasked:
        return sheet.say("why.none")
    if record.review and record.review.undone:
        return sheet.say("why.undone")
    if not record.updated:
        return sheet.say("why.batch", count=record.batched)
    if record.winner is not None:
        key = "why.neighbours" if facts.learning.neighbourhood else "why.winner"
        return sheet.say(key, winner=record.winner + 1)
    moved = any(np.any(x.weight_change) or np.any(x.offset_change or 0) for x in record.layers)
    if rule == "outstar":
        return sheet.say("why.outstar" if moved else "why.held")
    answers = last.net if rule == "lms" else last.output
    misses = np.subtract(record.target or answers, answers)
    corrects = rule not in ("hebb", "correlation", "none")
    if not any(last.signal):
        right = corrects and np.abs(misses).max() < 1e-9
        key = "carried" if moved else "right" if right else "flat" if corrects else "no_signal"
        return sheet.say(f"why.{key}")
    if not moved or not corrects:
        return sheet.say(f"why.{rule}" if moved else "why.held")
    worst = int(np.abs(misses).argmax())
    answer = facts.names.unit("net" if rule == "lms" else "output", facts.top, [worst]).tex
    family = "perceptron" if rule.startswith("perceptron") else "backprop" if facts.top else "delta"
    return sheet.say(
        f"why.{family}_{'low' if misses[worst] > 0 else 'high'}",
        answer=f"{answer} = {sheet.number(answers[worst])}",
        wanted=sheet.number((record.target or answers)[worst]),
    )
