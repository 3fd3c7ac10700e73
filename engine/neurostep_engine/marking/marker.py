"""Marks each number as right, right given an earlier slip, or wrong."""

from collections.abc import Sequence

import numpy as np

from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import Matrix, Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.marking.answers import Answer, Ask, Mark, Marking, Place, Slip, Verdict
from neurostep_engine.marking.reading import read
from neurostep_engine.marking.rounding import Flags
from neurostep_engine.marking.search import (
    END,
    START,
    Fits,
    Lead,
    compare,
    exact_lead,
    leads,
    pencil_for,
)
from neurostep_engine.marking.sheet import CLASS, CROWD, Comparison, Entry, Stage, allow_zeros
from neurostep_engine.marking.stretches import Stretch, stretches
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work, finish, portion

WORST_FIRST: tuple[Verdict, ...] = ("wrong", "blank", "follow_through", "right")


def _covers(stretch: Stretch, step: int) -> bool:
    return step == stretch.start == 0 or 0 < step - stretch.start <= len(stretch.moments)


def _expected(run: list[Stretch], ask: Ask, field: str) -> Vector | Matrix:
    stretch = next((stretch for stretch in run if _covers(stretch, ask.step)), None)
    if stretch is None:
        raise Refusal("step_past_end", f"{field}.step", end=run[-1].start + len(run[-1].moments))
    layers = stretch.at(ask.step)
    if ask.layer >= len(layers):
        raise Refusal("answer_layer", f"{field}.layer", last=len(layers) - 1)
    value: Vector | Matrix | None = getattr(layers[ask.layer], ask.quantity, None)
    if value is None:
        raise Refusal("no_such_quantity", f"{field}.quantity", quantity=ask.quantity, step=ask.step)
    return value


def expected_values(experiment: LayeredExperiment, asks: Sequence[Ask]) -> list[Vector | Matrix]:
    """The right answer to each ask. Refuses a step, layer or quantity that the run lacks."""
    run = finish(stretches(Trainer(experiment), (ask.step for ask in asks)))
    return [_expected(run, ask, f"answers[{index}]") for index, ask in enumerate(asks)]


def _fits(stretch: Stretch, entries: list[Entry], trusted: Stage, decimals: int) -> Work[Fits]:
    for most in (CLASS, CROWD):
        comparison = Comparison(entries, trusted)
        yield from compare(pencil_for(stretch, decimals, most), stretch.moments, comparison)
        if not any(fit.at_edge.any() for fit in comparison.fits.values()):
            break
    return comparison.fits


class _Marks:
    """The marks of the entries in one stretch. Until shown otherwise, nothing is carried."""

    def __init__(self, stretch: Stretch, entries: list[Entry]) -> None:
        self.stretch, self.entries = stretch, entries
        self.decimals = min((entry.decimals for entry in entries), default=0)
        self.right = {e: e.near(e.truth) & ~e.vanished(e.truth) for e in entries}
        self.follows = {entry: np.zeros_like(entry.given) for entry in entries}
        self.leads: list[Lead] = []

    def wrong(self, entry: Entry) -> Flags:
        return entry.given & ~self.right[entry] & ~self.follows[entry]

    def first_wrong(self) -> Entry | None:
        return next((entry for entry in self.entries if self.wrong(entry).any()), None)

    def _hidden_slip(self) -> Work[Lead | None]:
        """A small slip can hide among rounding errors, unless many more digits give it away."""
        far = (abs(e.values - e.truth) > 100 * e.last_digit for e in self.entries)
        if not any(
            (cells & ~self.right[e]).any() for e, cells in zip(self.entries, far, strict=True)
        ):
            return None
        return (yield from exact_lead(self.stretch, self.entries))

    def _allow_carrying(self) -> Work[None]:
        own = yield from _fits(self.stretch, self.entries, END, self.decimals)
        slipped, free = END, own
        for entry in self.entries:
            if entry in own:
                carried = (free if slipped < entry.stage else own)[entry]
                self.right[entry] = self.right[entry] | carried.explains(entry, entry.truth)
                if slipped < entry.stage:
                    self.follows[entry] = own[entry].explains(entry, own[entry].exact)
            if slipped == END and self.wrong(entry).any():
                slipped = entry.stage
                free = yield from _fits(self.stretch, self.entries, START, self.decimals)

    def settle(self) -> Work[None]:
        if not self.first_wrong():
            return
        hidden, strict = (yield from self._hidden_slip()), dict(self.right)
        yield from self._allow_carrying()
        if hidden:
            self.right = strict
        if not (first := self.first_wrong()):
            return
        self.leads = yield from leads(self.stretch, self.right, first, self.decimals)
        if hidden and not self.leads:
            self.leads = [hidden]
        for entry, fit in self.leads[0].fits.items() if self.leads else ():
            if entry.stage > first.stage:
                self.follows[entry] |= fit.explains(entry, fit.exact)

    def mark(self, entry: Entry, expected: Vector | Matrix) -> Mark:
        flags = [self.right[entry], self.follows[entry], entry.given]
        cells = np.select(flags, ["right", "follow_through", "wrong"], "blank")
        verdict = next(verdict for verdict in WORST_FIRST if verdict in cells)
        return Mark(
            correct=verdict == "right",
            verdict=verdict,
            expected=expected,
            cells=cells.tolist(),
            credit=(flags[0] | flags[1]).mean(),
        )

    def place(self, entry: Entry) -> Place:
        neuron, source = np.argwhere(self.wrong(entry))[0].tolist()
        ask = entry.answer.model_dump(include=set(Ask.model_fields))
        in_matrix = entry.answer.quantity in ("weights", "weight_change")
        return Place(**ask, answer=entry.index, neuron=neuron, source=source if in_matrix else None)

    def slips(self, step: int) -> list[Slip]:
        named: dict[str, Slip] = {}
        for (name, variant, kind, books, *_), _fits in self.leads:
            named.setdefault(
                name, Slip(name=name, variant=variant, kind=kind, books=list(books), step=step)
            )
        return list(named.values())


def marking(
    trainer: Trainer, answers: Sequence[Answer], decimals: int = 3, begun: int = 0
) -> Work[Marking]:
    """As `mark`, in slices, from a trainer at step 0. `begun` is the step worked on from."""
    run = yield from stretches(trainer, (answer.step for answer in answers), begun)
    expected, entries = [], []
    for index, answer in enumerate(answers):
        expected.append(_expected(run, answer, f"answers[{index}]"))
        truth = np.array(expected[-1]).reshape(len(expected[-1]), -1)
        written = read(answer.value, truth.shape, f"answers[{index}].value")
        places = decimals if answer.decimals is None else answer.decimals
        entries.append(Entry(index, answer, written, truth, places))
        if index % 32 == 31:
            yield None
    allow_zeros(entries)
    entries.sort(key=lambda e: (e.stage, -e.answer.layer, e.answer.quantity.startswith("offset")))

    marks: dict[int, Mark] = {}
    place, slips = None, []
    for done, stretch in enumerate(run):
        own = _Marks(stretch, [entry for entry in entries if _covers(stretch, entry.answer.step)])
        yield from portion(own.settle(), done / len(run), (done + 1) / len(run))
        marks.update({e.index: own.mark(e, expected[e.index]) for e in own.entries})
        if not place and (first := own.first_wrong()):
            place, slips = own.place(first), own.slips(first.answer.step)
    ordered = [marks[index] for index in range(len(answers))]
    correct = all(mark.correct for mark in ordered)
    return Marking(correct=correct, marks=ordered, first_wrong=place, slips=slips)


def mark(experiment: LayeredExperiment, answers: Sequence[Answer], decimals: int = 3) -> Marking:
    """`decimals` counts significant figures for a change or a δ."""
    return finish(marking(Trainer(experiment), answers, decimals))
