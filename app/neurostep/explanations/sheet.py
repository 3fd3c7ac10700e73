"""The paper on which a step is worked: it takes equations, and prints them as lines."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from neurostep.explanations.algebra import Abbreviated, Expression, Operation, Style, Value, total
from neurostep.explanations.digits import as_tex, rounded
from neurostep.explanations.facts import Facts
from neurostep.explanations.names import tex_of
from neurostep.explanations.quantities import Quantity, scalar, unlinked
from neurostep.explanations.scope import Scope
from neurostep.explanations.shapes import Phase, WorkedLine, WorkingOptions
from neurostep.wording import Language, say
from neurostep_engine.layered.trainer import Trainer


def _evaluated(expression: Expression, decimals: int | None) -> Value | None:
    """None where a calculator would show an error."""
    try:
        value = expression.value(decimals)
    except ArithmeticError:
        return None
    numbers = value.flat if isinstance(value, np.ndarray) else [value]
    return value if all(map(math.isfinite, numbers)) else None


class Sheet:
    def __init__(
        self, trainer: Trainer, options: WorkingOptions, language: Language, on_paper: bool = False
    ) -> None:
        self.facts = Facts(trainer)
        self.scope = Scope(self.facts, options)
        self.decimals, self.rounds = options.decimals, options.round_as_you_go
        self.brief = self.scope.form == "brief"
        self.parts: dict[str, list[WorkedLine]] = defaultdict(list)
        self._language = language
        self._style = Style(self.decimals, linked=not on_paper)
        self._symbols = {name: tex_of(str(letter)) for name, letter in self.facts.names.symbols}
        self._said: set[str] = set()
        self.turn_to("given", "forward")

    def turn_to(self, part: str, phase: Phase, layer: int | None = None) -> None:
        self._part, self._phase, self._layer = part, phase, layer

    def say(self, key: str, **values: Any) -> str:
        """A sentence, which may use any of the textbook's symbols by its field's name."""
        return say(self._language, f"working.{key}", **{**self._symbols, **values})

    def say_of_rule(self, key: str) -> str:
        return say(self._language, f"rules.{self.facts.learning.rule}.{key}")

    def number(self, value: float) -> str:
        return as_tex(rounded(value, self.decimals))

    def _add(self, why: str, linked: str, **pieces: Any) -> None:
        tex, why = unlinked(linked), "" if why in self._said else why
        self._said.add(why)
        line = WorkedLine(
            tex=tex, linked=linked, phase=self._phase, layer=self._layer, why=why, **pieces
        )
        if tex or why:
            self.parts[self._phase if self.brief else self._part].append(line)

    def state(self, tex: str, why: str = "") -> None:
        self._add(why, tex)

    def give(self, quantity: Quantity, why: str = "") -> None:
        """symbol = value."""
        symbol, value = quantity.symbol, quantity.printed(self._style).tex
        self._add(why, f"{symbol} = {value}", symbol=symbol, result=unlinked(value))

    def derive(self, quantity: Quantity, expression: Expression, why: str = "") -> Quantity:
        """Solve for a number that the engine does not keep. It is left out if it has no value."""
        if (value := _evaluated(expression, None)) is not None:
            quantity.write(value)
            self.solve(quantity, expression, why)
        return quantity

    def solve(self, quantity: Quantity, expression: Expression, why: str = "") -> Quantity:
        """symbol = formula = numbers = result. The result is the engine's, unless rounding."""
        formula, operands = expression.printed(Style()).tex, expression.printed(self._style).tex
        recorded, printed = quantity.value(None), quantity.value(self.decimals)
        calculated = _evaluated(expression, self.decimals)
        exact = calculated is not None
        if exact:
            quantity.write(calculated)
            if not self.rounds:
                agrees = quantity.value(self.decimals) == printed
                exact = bool(agrees.all()) if quantity.is_matrix else agrees
                quantity.write(recorded)
        answer = quantity.printed(self._style).tex
        numbers, result = unlinked(operands), unlinked(answer)
        start = quantity.symbol + ("" if formula in (numbers, quantity.symbol) else f" = {formula}")
        relation = " = " if exact else r" \approx "
        middle = "" if numbers == result else f" = {operands}"
        self._add(
            why,
            start + middle + relation + answer,
            symbol=quantity.symbol,
            formula=formula,
            numbers=numbers,
            result=result,
            exact=exact,
        )
        return quantity

    def sum_over(self, layer: int, term: Callable[[int], Expression], general: str) -> Expression:
        """A sum with a term for each neuron. A long one shows a few, and the total of the rest."""
        shown, size = self.scope.terms(layer), self.facts.sizes[layer]
        terms = [term(neuron) for neuron in shown]
        if len(shown) == size:
            return total(terms)
        rest = _evaluated(total([term(j) for j in range(size) if j not in shown]), None)
        label = self.say("more_terms", count=size - len(shown))
        brace = rf"\underbrace{{#0}}_{{\text{{{label}}}}}"
        others = Operation(brace, lambda value: value, (scalar("", float(rest or 0)),))
        return Abbreviated(general, total([*terms, others]))
