"""A cell at some step of its run: τ dV/dt = rest + drive − V, and a jump at each arrival."""

import math
from collections import defaultdict
from decimal import Context, Decimal

import numpy as np

from neurostep_engine.cell.experiment import STEPS_PER_MS, CellExperiment, steps_in
from neurostep_engine.cell.state import Arrival, CellRecord, CellState, Condition
from neurostep_engine.machine import Machine, Status
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.ties import TOLERANCE
from neurostep_engine.refusal import Refusal

# The leak never quite ends, so this close counts as at rest.
_AT_REST = 0.05


def _arrivals(experiment: CellExperiment) -> dict[int, list[Arrival]]:
    by_step = defaultdict(list)
    for index, synapse in enumerate(experiment.synapses):
        field = f"synapses[{index}]"
        change = synapse.strength if synapse.kind == "excitatory" else -synapse.strength
        arrival = Arrival(synapse=index, change=change)
        delay = steps_in(synapse.delay, f"{field}.delay")
        for number, time in enumerate(synapse.spikes):
            by_step[steps_in(time, f"{field}.spikes[{number}]") + delay].append(arrival)
    return dict(by_step)


class Neuron(Machine[CellExperiment, CellState]):
    step_cost = 3000
    record_size = 20

    def __init__(self, experiment: CellExperiment) -> None:
        self.experiment, membrane = experiment, experiment.membrane
        self._peak = membrane.rest + membrane.spike_height
        floor = max(membrane.rest, membrane.reset)
        if not floor < membrane.threshold < self._peak:
            raise Refusal("threshold_place", "membrane.threshold", low=floor, high=self._peak)
        self.last_step = steps_in(experiment.duration, "duration")
        self._width = steps_in(membrane.spike_width, "membrane.spike_width")
        self._deaf_for = self._width + steps_in(membrane.refractory, "membrane.refractory")
        self._arrivals = _arrivals(experiment)
        # Decimal's exp is correctly rounded, so it is the same on every machine.
        exponent = Decimal.from_float(-1 / (STEPS_PER_MS * membrane.time_constant))
        self._decay = float(Context(prec=30).exp(exponent))
        self._step = 0
        self._before = self._potential = membrane.rest
        self._fired: list[int] = []

    @property
    def step(self) -> int:
        return self._step

    @property
    def status(self) -> Status:
        return "ready" if self._step < self.last_step else "finished"

    def _since_spike(self) -> float:
        return self._step - self._fired[-1] if self._fired else math.inf

    def _leaked(self) -> float:
        """The equation's exact solution over one step."""
        level = self.experiment.membrane.rest + self.experiment.drive
        return level + (self._before - level) * self._decay

    def _summed(self) -> float:
        changes = (arrival.change for arrival in self._arrivals.get(self._step, []))
        return math.fsum([self._leaked(), *changes])

    def _spike_shape(self, since: float) -> float:
        """Up from the threshold to the peak, then down to the reset level."""
        membrane, rise = self.experiment.membrane, max(1, self._width * 2 // 5)
        if since <= rise:
            foot, share = membrane.threshold, since / rise
        else:
            foot, share = membrane.reset, (self._width - since) / (self._width - rise)
        return foot + (self._peak - foot) * share * share * (3 - 2 * share)

    def advance(self, steps: int) -> None:
        threshold = self.experiment.membrane.threshold
        level = self.experiment.membrane.rest + self.experiment.drive
        for _ in range(min(steps, self.last_step - self._step)):
            self._step += 1
            self._before, since = self._potential, self._since_spike()
            if since <= self._width:
                self._potential = self._spike_shape(since)
            elif since <= self._deaf_for:
                self._potential = self._leaked()
            else:
                self._potential = self._summed()
                # A drive that only approaches the threshold never reaches it.
                pushed = level > threshold or self._step in self._arrivals
                if pushed and self._potential >= threshold - TOLERANCE * abs(threshold):
                    self._fired.append(self._step)

    def snapshot(self) -> bytes:
        return np.array([self._step, self._before, self._potential, *self._fired], float).tobytes()

    def restore(self, snapshot: bytes) -> None:
        step, self._before, self._potential, *fired = np.frombuffer(snapshot).tolist()
        self._step, self._fired = int(step), [int(at) for at in fired]

    def record(self) -> CellRecord | None:
        if not self._step:
            return None
        since = self._since_spike()
        ignored = 0 < since <= self._deaf_for
        return CellRecord(
            step=self._step,
            before=self._before,
            leaked=None if 0 < since <= self._width else self._leaked(),
            arrivals=self._arrivals.get(self._step, []),
            ignored=ignored,
            summed=None if ignored else self._summed(),
            fired=since == 0,
            potential=self._potential,
        )

    def _condition(self) -> Condition:
        since, lift = self._since_spike(), self._potential - self.experiment.membrane.rest
        if since <= self._deaf_for:
            return "spiking" if since <= self._width else "refractory"
        if abs(lift) < _AT_REST:
            return "polarised"
        return "depolarised" if lift > 0 else "hyperpolarised"

    def state(self) -> CellState:
        return CellState(
            step=self._step,
            status=self.status,
            time=self._step / STEPS_PER_MS,
            potential=self._potential,
            condition=self._condition(),
            spikes=[at / STEPS_PER_MS for at in self._fired],
            record=self.record(),
        )

    def probe(self) -> Floats:
        """The membrane potential."""
        return np.array([self._potential], dtype=np.float64)
