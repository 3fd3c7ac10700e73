"""About how much memory a session's timeline takes, erring on the high side."""

from neurostep_engine import Timeline
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.timeline import MAX_CHECKPOINT_BYTES, MAX_CHECKPOINTS

_BASE_BYTES, _CURVE_ROW_BYTES = 150_000, 400
# A number in a document is an object in a list. The arrays made from it hold three copies.
_LISTED_BYTES, _ARRAY_BYTES = 40, 24


def footprint(timeline: Timeline) -> int:
    machine = timeline.machine
    size = _BASE_BYTES + len(timeline.curve.rows) * _CURVE_ROW_BYTES
    snapshot = 8 * machine.record_size
    if isinstance(machine, Trainer):
        data, snapshot = machine.data, machine.memory.buffer.nbytes
        given = data.raw.size + (0 if data.targets is None else data.targets.size)
        size += (given + machine.weight_count) * _LISTED_BYTES + snapshot
        size += (given + data.inputs.size) * _ARRAY_BYTES
    checkpoints = min(timeline.furthest // timeline.slice_steps + 1, MAX_CHECKPOINTS)
    return size + min(checkpoints * snapshot, max(MAX_CHECKPOINT_BYTES, 8 * snapshot))
