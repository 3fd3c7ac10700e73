"""What follows a step: the review at an epoch's end, and edits by hand."""

from neurostep.explanations.algebra import ZERO, Constant, call
from neurostep.explanations.digits import as_tex, rounded
from neurostep.explanations.quantities import scalar, setting
from neurostep.explanations.sheet import Sheet
from neurostep.explanations.transfers import size_of
from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.kernel.review import MAX_RATE
from neurostep_engine.layered.state import Review, StepRecord


def _adapt_rate(sheet: Sheet, review: Review, step: int) -> None:
    facts, adaptive = sheet.facts, sheet.facts.learning.adaptive_rate
    assert adaptive
    used = facts.full_rate
    fell = review.error_after < review.error_before * (1 - 1e-12)
    factor = (
        setting(r"\beta", adaptive.shrink) if review.undone else setting(r"\theta", adaptive.grow)
    )
    following = setting(f"{used.symbol}'", review.next_rate)
    if review.undone:
        sheet.solve(following, factor * used, sheet.say("error_rose"))
        why = sheet.say("undone", step=step - facts.trainer.plan.samples)
        for layer in range(facts.top + 1):
            for block in sheet.scope.blocks(layer, sheet.scope.neurons(layer)):
                sheet.give(facts.links(Term.UNEDITED, block, f"#({step})"), why)
    elif fell:
        grown = factor * used
        capped = call(r"\min", min, grown, Constant(MAX_RATE))
        sheet.solve(
            following, grown if review.next_rate < MAX_RATE else capped, sheet.say("error_fell")
        )
    else:
        sheet.solve(following, used, sheet.say("error_level"))


def work_review(sheet: Sheet, record: StepRecord, review: Review) -> None:
    learning, error = sheet.facts.learning, sheet.facts.names.symbols.error
    sheet.turn_to("review", "update")
    before = scalar(f"{error}_{{{record.epoch - 1}}}", review.error_before)
    after = scalar(f"{error}_{{{record.epoch}}}", review.error_after)
    # The difference is the whole point, so it keeps the engine's digits even when rounding.
    difference = scalar(rf"\Delta {error}", review.error_after - review.error_before)
    rounds, sheet.rounds = sheet.rounds, False
    sheet.solve(difference, after - before, sheet.say("review"))
    sheet.rounds = rounds
    if learning.adaptive_rate:
        _adapt_rate(sheet, review, record.step)
    if steep := learning.steepness:
        share = size_of(difference) / before if review.error_before else ZERO
        sheet.derive(scalar("q"), share)
        limits = {"above": sheet.number(steep.above), "flat": as_tex(rounded(steep.flat, 8))}
        why = sheet.say("plateau" if review.next_steepness != 1 else "no_plateau", **limits)
        sheet.give(setting(r"\lambda'", review.next_steepness), why)


def work_edits(sheet: Sheet) -> None:
    facts = sheet.facts
    sheet.turn_to("edits", "update")
    for edit in facts.experiment.edits:
        if edit.step != facts.trainer.step:
            continue
        symbol = facts.rate.symbol
        if edit.kind != "rate":
            source = facts.sizes[edit.layer - 1] if edit.source is None else edit.source
            symbol = facts.names.link(edit.layer, [edit.neuron], [source]).tex
        why = sheet.say(f"edit_{edit.kind}", name=symbol)
        if edit.kind in ("freeze", "release"):
            sheet.state("", why)
        else:
            sheet.give(setting(symbol, 0 if edit.kind == "cut" else edit.value or 0), why)
