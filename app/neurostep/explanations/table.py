"""The textbook's table: a row for each step, from the inputs to the new weights."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from neurostep.explanations.digits import as_text, in_full, rounded
from neurostep.explanations.explain import stepping
from neurostep.explanations.facts import Facts
from neurostep.explanations.names import INPUTS, Kind, Name
from neurostep.explanations.scope import Scope
from neurostep.explanations.shapes import StepColumn, StepRow, StepTable, WorkingOptions
from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.trainer import Trainer


class Tabulator:
    """Fills a table from a trainer's steps. Only `whole` has every neuron."""

    def __init__(self, trainer: Trainer, options: WorkingOptions, whole: bool = False) -> None:
        self._trainer, self._decimals, self._whole = trainer, options.decimals, whole
        self._facts = Facts(trainer)
        steady = {"form": "weights", "layer": options.layer or 0, "source": options.source or 0}
        self._scope = Scope(self._facts, options.model_copy(update=steady))
        self._edited = {edit.step for edit in trainer.experiment.edits}
        self._columns = list(self._lay_out())
        self.table = StepTable(columns=[column for column, _ in self._columns], rows=[])

    def _neurons(self, layer: int) -> list[int]:
        if self._whole:
            return list(range(self._facts.sizes[layer]))
        return self._scope.terms(layer) if layer == INPUTS else self._scope.neurons(layer)

    def _lay_out(self) -> Iterator[tuple[StepColumn, tuple[int, ...]]]:
        """Each column, and where its number is: layer, neuron and perhaps source."""
        facts, names, rule = self._facts, self._facts.names, self._facts.learning.rule

        def column(group: Any, name: Name, *place: int) -> tuple[StepColumn, tuple[int, ...]]:
            spot = facts.spot(*place) if place else ""
            return StepColumn(name=name.text, tex=name.tex, group=group, spot=spot), place

        def units(group: str, kind: Kind, layer: int) -> list[tuple[StepColumn, tuple[int, ...]]]:
            return [
                column(group, names.unit(kind, layer, [j]), layer, j) for j in self._neurons(layer)
            ]

        layers = range(facts.top + 1)
        passed = layers if self._whole else layers[-1:]
        yield from units("input", "output", INPUTS)
        if self._trainer.supervised:
            yield from units("target", "target", facts.top)
        for layer in passed if rule != "winner_take_all" or facts.learning.winner == "dot" else ():
            yield from units("net", "net", layer)
            if rule != "winner_take_all":
                yield from units("output", "output", layer)
        for j in self._neurons(facts.top) if self._trainer.supervised else ():
            answer = names.unit(facts.rule.compared, facts.top, [j])
            target = names.unit("target", facts.top, [j])
            name, tex = f"{target.text} - {answer.text}", f"{target.tex} - {answer.tex}"
            spot = facts.spot(facts.top, j)
            yield StepColumn(name=name, tex=tex, group="error", spot=spot), (facts.top, j)
        if rule == "winner_take_all":
            yield column("winner", Name("j", "*"))
        for layer in reversed(layers) if self._whole and rule in ("delta", "backprop") else ():
            yield from units("signal", "signal", layer)
        for layer in layers:
            shown = facts.sources(layer) if self._whole else self._scope.sources(layer)
            for j in self._neurons(layer):
                for i in shown if self._whole else [i for i in facts.sources(layer) if i in shown]:
                    yield column("weights", names.link(layer, [j], [i]), layer, j, i)

    def _value(self, facts: Facts, group: str, place: tuple[int, ...]) -> float | None:
        record = facts.record
        if group == "weights":
            return float(facts.term(Term.UNEDITED if record else Term.WEIGHTS, place[0])[place[1:]])
        if not record:
            return None
        if group == "winner":
            return (record.winner or 0) + 1
        layer, neuron = place
        if group == "error":
            wanted, got = (
                facts.number(kind, layer, neuron) for kind in ("target", facts.rule.compared)
            )
            return float(in_full(wanted) - in_full(got))
        kind: Any = "output" if group == "input" else group
        return facts.number(kind, layer, neuron) + 0.0

    def filling(self, last: int) -> Iterator[None]:
        """Add a row for each step from the trainer's own to `last`, pausing after each."""
        for _ in stepping(self._trainer, last):
            self._add_row()
            yield

    def _add_row(self) -> None:
        facts = Facts(self._trainer)
        record, cells, changed = facts.record, [], []
        values = [self._value(facts, column.group, place) for column, place in self._columns]
        # The whole table goes to a file, which has every digit and no need of cells to show.
        for (column, place), value in (
            () if self._whole else zip(self._columns, values, strict=True)
        ):
            unlike = None
            if record and column.group == "weights":
                old = float(facts.term(Term.WEIGHTS_BEFORE, place[0])[place[1:]])
                unlike = None if old == value else float(rounded(old, self._decimals))
            cells.append("" if value is None else as_text(rounded(value, self._decimals, unlike)))
            changed.append(unlike is not None)
        step, epoch = self._trainer.step, record.epoch if record else None
        row = {"values": values, "cells": cells, "changed": changed}
        self.table.rows.append(StepRow(step=step, epoch=epoch, edited=step in self._edited, **row))


def as_csv(table: StepTable) -> str:
    """With every digit. The byte-order mark tells spreadsheets that the headings are UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["step", "epoch", *(column.name for column in table.columns)])
    writer.writerows([row.step, row.epoch, *row.values] for row in table.rows)
    return "\ufeff" + text.getvalue()
