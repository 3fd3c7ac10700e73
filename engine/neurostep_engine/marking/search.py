"""Finds the slips whose runs give a student's numbers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from neurostep_engine.marking.pencil import Pencil
from neurostep_engine.marking.rounding import Flags, Rounding
from neurostep_engine.marking.sheet import CLASS, NOTHING, Comparison, Entry, Fit, Stage
from neurostep_engine.marking.slips import Suspect, suspects
from neurostep_engine.marking.stretches import Moment, Stretch, rerun
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work

Fits = dict[Entry, Fit]
Test = Callable[[Entry, Fit], bool]
START: Stage = (0, 0, 0, 0)
END: Stage = (2**62, 0, 0, 0)
# Nobody updates more weights than this by hand before going wrong, so no habit is sought.
HABIT_REACH = 2000


class Lead(NamedTuple):
    suspect: Suspect
    fits: Fits


def pencil_for(stretch: Stretch, decimals: int | None, most: int = CLASS) -> Pencil:
    """With no decimals, nobody rounds. A large network is worked by fewer students."""
    students = 1 if decimals is None else int(np.clip(40_000 // stretch.size, 8, most))
    return Pencil(stretch, Rounding(students, decimals or 0))


def compare(
    pencil: Pencil, moments: list[Moment], comparison: Comparison, test: Test | None = None
) -> Work[bool]:
    """Work the steps, and give up at the first entry that fails the test."""
    for moment in moments:
        seen = len(comparison.fits)
        pencil.work(moment, comparison)
        if test and not all(test(*pair) for pair in list(comparison.fits.items())[seen:]):
            return False
        yield None
    return True


def _runs(stretch: Stretch, suspect: Suspect) -> Work[tuple[Stretch, list[Moment]] | None]:
    try:
        run = (yield from rerun(stretch, suspect.document)) if suspect.document else stretch
    except Refusal:
        return None
    whole = len(run.moments) == len(stretch.moments)
    return (run, [suspect.at(moment) for moment in run.moments]) if whole else None


def _suspects(stretch: Stretch) -> Iterator[Suspect]:
    return suspects(stretch.moments[0].experiment) if stretch.moments else iter(())


def exact_lead(stretch: Stretch, entries: list[Entry]) -> Work[Lead | None]:
    """A slip that gives every number to its last written digit, with no rounding on the way."""

    def test(entry: Entry, fit: Fit) -> bool:
        return bool((abs(entry.values - fit.exact) <= entry.last_digit)[entry.given].all())

    for suspect in _suspects(stretch):
        if found := (yield from _runs(stretch, suspect)):
            comparison = Comparison(entries, START, suspect.notation)
            if (yield from compare(pencil_for(found[0], None), found[1], comparison, test)):
                return Lead(suspect, comparison.fits)
    return None


def _invisible(suspect: Suspect, entry: Entry) -> bool:
    """A way of writing explains nothing about an answer that it leaves as it is."""
    truth, notation = entry.truth[None], suspect.notation
    return notation is not None and np.array_equal(notation(entry.answer.quantity, truth), truth)


def _fitted(lead: Lead) -> int:
    return sum(int(fit.rounded.sum()) for fit in lead.fits.values())


def _matched(lead: Lead) -> int:
    return sum(int(entry.near(fit.exact).sum()) for entry, fit in lead.fits.items())


def leads(
    stretch: Stretch, right: dict[Entry, Flags], first: Entry, decimals: int
) -> Work[list[Lead]]:
    """The slips that give all of the first wrong answer, and the most of the other numbers.

    Each is tried as a habit, and as a lapse at that step alone. It may not contradict a right
    number that was worked before, or beside, the wrong one.
    """
    if not stretch.moments:
        return []
    entries, lapse = list(right), max(first.answer.step - stretch.start - 1, 0)
    before, earlier = pencil_for(stretch, decimals), Comparison(entries, first.stage)
    yield from compare(before, stretch.moments[:lapse], earlier)
    plain = Comparison(entries, first.stage, None, dict(earlier.fits))
    yield from compare(before.fork(), stretch.moments[lapse:], plain)
    wrong = first.given & ~right[first]

    def test(entry: Entry, fit: Fit) -> bool:
        if entry is not first:
            return entry.stage > first.stage or bool(fit.rounded[right[entry]].all())
        matters = abs(fit.exact - plain.fits[first].exact) > NOTHING
        if plain.fits[first].rounded[wrong].all():
            # So near to correct work, any small slip would fit; it must give the very number.
            matters &= first.near(fit.exact)
        return bool(fit.rounded[first.given].all() and matters[wrong].any())

    found = []
    if (first.vanished(first.truth) & plain.fits[first].rounded)[wrong].all():
        found.append(Lead(Suspect("too_few_figures"), plain.fits))
    tried = list(_suspects(stretch))
    for done, suspect in enumerate(tried):
        yield done / len(tried)
        if _invisible(suspect, first) or not (ran := (yield from _runs(stretch, suspect))):
            continue
        run, moments = ran
        tries: list[tuple[Pencil, list[Moment], Fits]] = []
        if lapse * stretch.size <= HABIT_REACH:
            tries.append((pencil_for(run, decimals), moments, {}))
        if len(moments) > 1:
            once = [moments[lapse], *stretch.moments[lapse + 1 :]]
            tries.append((before.fork(), once, dict(earlier.fits)))
        for pencil, steps, fits in tries:
            comparison = Comparison(entries, first.stage, suspect.notation, fits)
            if (yield from compare(pencil, steps, comparison, test)):
                found.append(Lead(suspect, fits))
    most = max((_fitted(lead) for lead in found), default=0)
    best = [lead for lead in found if _fitted(lead) == most]
    # Where correct work fits as well as any slip does, the slips explain nothing.
    if best and best[0].fits is plain.fits:
        return best[:1]
    return sorted(best, key=_matched, reverse=True)
