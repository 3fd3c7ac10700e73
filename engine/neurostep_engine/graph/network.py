"""M-P neurons at some step of their run: o_j(t) = f(Σ w_ij x_i(t − τ_ij) − T_j)."""

import zlib

import numpy as np
from numpy.typing import NDArray

from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.state import GraphRecord, GraphState, NeuronUpdate, Repetition
from neurostep_engine.graph.wiring import Outputs, Wiring
from neurostep_engine.machine import Machine, Status
from neurostep_engine.numerics.chance import Draws, Stream
from neurostep_engine.numerics.compiler import Floats, entry
from neurostep_engine.numerics.maths import exp


@entry
def _replace_with_probabilities(nets: Floats, temperature: float) -> None:
    for i in range(nets.size):
        nets[i] = 1.0 / (1.0 + exp(-nets[i] / temperature))


class GraphNetwork(Machine[GraphExperiment, GraphState]):
    def __init__(self, experiment: GraphExperiment) -> None:
        self.experiment = experiment
        self.wiring = wiring = Wiring(experiment)
        self.last_step = experiment.stop.steps
        self.step_cost = 80_000 + 30 * wiring.weights.size
        self.record_size = 10 + 8 * wiring.size + len(experiment.links)
        self._round = 1 if experiment.update == "synchronous" else max(wiring.neurons.size, 1)
        self._loop = wiring.loop()
        # Every step's outputs, after copies of the first that stand for the time before it.
        self._log = bytearray(wiring.start.tobytes() * wiring.depth)
        self._seen: dict[tuple[int, bytes], int] = {}
        self._repetition: Repetition | None = None
        self._look_for_repetition()

    @property
    def step(self) -> int:
        return len(self._log) // self.wiring.size - self.wiring.depth

    @property
    def status(self) -> Status:
        if self.may_end_early and self._repetition and self._repetition.period == 1:
            return "converged"
        return "ready" if self.step < self.last_step else "finished"

    @property
    def may_end_early(self) -> bool:
        return self.experiment.stop.fixed_point

    def _window(self, step: int) -> bytes:
        size = self.wiring.size
        return bytes(self._log[step * size : (step + self.wiring.depth) * size])

    def _outputs(self, step: int) -> Outputs:
        return np.frombuffer(self._window(step)[-self.wiring.size :], np.int8)

    def _due(self, step: int) -> NDArray[np.intp]:
        """The neurons that a step updates."""
        neurons, update = self.wiring.neurons, self.experiment.update
        if update == "synchronous":
            return neurons
        place = (step - 1) % self._round
        if update == "shuffled":
            draws = Draws(self.experiment.seed, Stream.ORDER, step - 1 - place)
            neurons = neurons[draws.permutation(neurons.size)]
        return neurons[place : place + 1]

    def _probabilities(self, nets: Floats) -> Floats:
        probabilities = nets.copy()
        _replace_with_probabilities(probabilities, float(self.experiment.temperature))
        return probabilities

    def advance(self, steps: int) -> None:
        wiring, goal = self.wiring, self.step + steps
        while self.step < goal and self.status == "ready":
            step = self.step + 1
            due, outputs = self._due(step), self._outputs(step - 1).copy()
            nets = wiring.nets(self._window(step - 1))[due]
            firing = nets >= 0
            if self.experiment.temperature:
                draws = Draws(self.experiment.seed, Stream.FIRING, step * wiring.size)
                firing = draws.uniform(0, 1, due.size) < self._probabilities(nets)
            outputs[due] = wiring.outputs_for(firing)
            wiring.set_inputs(outputs, step)
            self._log += outputs.tobytes()
            self._look_for_repetition()

    def _situation(self, step: int) -> tuple[int, bytes]:
        return step % self._round, self._window(step)

    def _look_for_repetition(self) -> None:
        step, wiring = self.step, self.wiring
        if self._repetition or self.experiment.temperature or step < wiring.inputs_end:
            return
        if wiring.is_fixed(self._window(step)):
            self._repetition = Repetition(since=self._back_to_first(step, 1), period=1)
        elif self.experiment.update != "shuffled":
            first = self._seen.setdefault(self._situation(step), step)
            if period := step - first:
                self._repetition = Repetition(
                    since=self._back_to_first(first, period), period=period
                )

    def _back_to_first(self, since: int, period: int) -> int:
        """The outputs start to repeat before the signals on slow links do."""
        while since and (self._outputs(since - 1) == self._outputs(since - 1 + period)).all():
            since -= 1
        return since

    def snapshot(self) -> bytes:
        found = self._repetition
        head = np.array([found.since, found.period] if found else [0, 0], "<i4").tobytes()
        return head + zlib.compress(self._log, 1)

    def restore(self, snapshot: bytes) -> None:
        since, period = np.frombuffer(snapshot[:8], "<i4").tolist()
        self._log = bytearray(zlib.decompress(snapshot[8:]))
        self._repetition = Repetition(since=since, period=period) if period else None
        searching = not (period or self.experiment.temperature)
        searched = range(self.wiring.inputs_end, self.step + 1) if searching else ()
        self._seen = {self._situation(step): step for step in searched}

    def record(self) -> GraphRecord | None:
        step = self.step
        if not step:
            return None
        window, due = self._window(step - 1), self._due(step)
        nets = self.wiring.nets(window)
        chances = self._probabilities(nets) if self.experiment.temperature else None
        before, outputs = self._outputs(step - 1).tolist(), self._outputs(step).tolist()
        updates = [
            NeuronUpdate(
                node=node,
                net=nets[node],
                probability=None if chances is None else chances[node],
                before=before[node],
                output=outputs[node],
            )
            for node in due.tolist()
        ]
        arrived = self.wiring.arriving(window).tolist() if self.experiment.links else []
        alone = self.experiment.memory and due.size == 1
        weights = self.wiring.weights_into(due[0]).tolist() if alone else []
        return GraphRecord(
            step=step, arrived=arrived, updates=updates, weights=weights, outputs=outputs
        )

    def _overlaps(self, outputs: Outputs) -> Floats:
        overlaps: Floats = (self.wiring.patterns @ outputs) / outputs.size
        return overlaps

    def state(self) -> GraphState:
        window = np.frombuffer(self._window(self.step), np.int8).reshape(-1, self.wiring.size)
        return GraphState(
            step=self.step,
            status=self.status,
            outputs=window[-1].tolist(),
            earlier=window[:-1][::-1].tolist(),
            flow="feedback" if self._loop else "feedforward",
            loop=self._loop,
            repetition=self._repetition,
            energy=self.wiring.energy(window[-1]),
            overlaps=self._overlaps(window[-1]).tolist(),
            record=self.record(),
        )

    def probe(self) -> Floats:
        """The energy (or NaN), how many neurons fire, then the overlaps or else the outputs."""
        outputs = self._outputs(self.step)
        firing = np.count_nonzero(outputs[self.wiring.neurons] > 0)
        totals = np.array([self.wiring.energy(outputs), firing], dtype=np.float64)
        return np.concatenate(
            [totals, self._overlaps(outputs) if self.experiment.memory else outputs]
        )
