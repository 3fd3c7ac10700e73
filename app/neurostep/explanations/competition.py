"""Winner-take-all: who wins, and how much its neighbours learn."""

from neurostep.explanations.algebra import ONE, TWO, Constant, call, exp
from neurostep.explanations.facts import Block
from neurostep.explanations.forward import work_net
from neurostep.explanations.names import INPUTS
from neurostep.explanations.quantities import Quantity, scalar, setting
from neurostep.explanations.sheet import Sheet
from neurostep_engine.layered.experiment import Neighbourhood
from neurostep_engine.layered.kernel.layout import Term


def _work_distance(sheet: Sheet, neuron: int) -> None:
    facts, names = sheet.facts, sheet.facts.names

    def gap(i: int) -> tuple[Quantity, Quantity]:
        weight = facts.links(Term.WEIGHTS_BEFORE, Block(0, [neuron], [i]))
        return facts.unit("output", INPUTS, [i]), weight

    general = rf"\sum_i ({names.symbols.input}_i - {names.link(0, [neuron], 'i').tex})^2"
    squares = sheet.sum_over(INPUTS, lambda i: (gap(i)[0] - gap(i)[1]) ** 2, general)
    distance = Quantity(
        f"D_{{{neuron + 1}}}", scalar("").store, spot=lambda *_: facts.spot(0, neuron)
    )
    sheet.derive(distance, squares)


def _work_neighbourhood(sheet: Sheet, near: Neighbourhood, winner: int, shown: list[int]) -> None:
    facts, record = sheet.facts, sheet.facts.record
    assert record
    done, span = record.step - 1, facts.trainer.plan.shrink_steps
    share = call(r"\min", min, Constant(done) / Constant(span), ONE)
    progress = sheet.derive(scalar(r"\rho"), share, sheet.say("shrinking"))
    start, end = setting(r"\sigma_0", near.radius), setting(r"\sigma_1", near.final_radius)
    radius = sheet.solve(scalar(r"\sigma", record.radius or 0), start + (end - start) * progress)
    last = setting(r"\kappa", near.final_rate_factor)
    sheet.solve(facts.rate, facts.full_rate * (ONE - (ONE - last) * progress))
    columns = near.columns or facts.sizes[0]
    for neuron in shown:
        closeness = facts.unit("signal", 0, [neuron])
        if not radius.number:
            sheet.give(closeness)
            continue
        (row, column), (top, left) = divmod(neuron, columns), divmod(winner, columns)
        apart = (Constant(column + 1) - Constant(left + 1)) ** 2
        if columns < facts.sizes[0]:
            apart += (Constant(row + 1) - Constant(top + 1)) ** 2
        falloff = call(
            r"\exp", lambda x: exp(scalar("", x)).value(None), -(apart / (TWO * radius**2))
        )
        sheet.solve(closeness, falloff, sheet.say("closeness"))


def work_competition(sheet: Sheet, winner: int) -> list[int]:
    """Returns the neurons whose updates are worth showing."""
    facts, learning, scope = sheet.facts, sheet.facts.learning, sheet.scope
    shown = sorted({*scope.neurons(0), winner})
    rivals = sorted({*scope.terms(0), winner})
    sheet.turn_to("competition", "forward", 0)
    if learning.winner == "distance":
        for neuron in rivals:
            _work_distance(sheet, neuron)
        best = r"\arg\min_j D_j"
    else:
        for neurons in scope.groups(0) if scope.form == "matrix" else [[j] for j in rivals]:
            work_net(sheet, 0, neurons)
        best = rf"\arg\max_j {facts.names.unit('net', 0, 'j').tex}"
    sheet.turn_to("competition", "error", 0)
    sheet.state(f"j^* = {best} = {winner + 1}", sheet.say(f"winner_{learning.winner}"))
    if learning.neighbourhood:
        if len(shown) == 1 < facts.sizes[0]:
            shown.append(winner - 1 if winner else 1)
        sheet.turn_to("neighbourhood", "error", 0)
        _work_neighbourhood(sheet, learning.neighbourhood, winner, shown)
        return shown
    if learning.batch != 1 or learning.momentum or learning.adam or facts.moves_unasked:
        for neuron in shown:
            sheet.give(facts.unit("signal", 0, [neuron]), sheet.say("winner_signal"))
        return shown
    return [winner]
