"""What a layered network reports about itself."""

from typing import Literal

from neurostep_engine.document import Part
from neurostep_engine.machine import BaseState

Vector = list[float]
Matrix = list[list[float]]


class LayerWeights(Part):
    weights: Matrix
    """One row per neuron."""
    offsets: Vector | None
    """Null when the network has no offsets."""


class LayerRecord(Part):
    """net, output, slope and signal are from before the step; weights and offsets from after."""

    net: Vector
    output: Vector
    slope: Vector | None
    signal: Vector
    weight_change: Matrix
    offset_change: Vector | None
    weights: Matrix
    offsets: Vector | None


class Review(Part):
    """What the adaptive rate or the steepness factor decided at an epoch's end."""

    error_before: float
    error_after: float
    undone: bool
    next_rate: float
    next_steepness: float


class StepRecord(Part):
    """What one step did."""

    step: int
    epoch: int
    sample: int
    """The sample's row in the data."""
    input: Vector
    """As the network saw it: derived, scaled and normalised."""
    target: Vector | None
    layers: list[LayerRecord]
    rate: float
    steepness: float
    """The λ that multiplied every layer's scale."""
    batched: int
    """Samples in the batch so far, this one included."""
    updated: bool
    """Whether the batch ended, so that the weights moved."""
    mistake: bool | None
    winner: int | None
    radius: float | None
    """The neighbourhood's σ."""
    review: Review | None


class LayeredState(BaseState):
    model: Literal["layered"] = "layered"
    reason: Literal["error", "clean_epoch", "steps", "epochs", "overflow", "zero_vector"] | None
    """Why the run ended."""
    layers: list[LayerWeights]
    error: float | None
    """The loss summed over the training samples; null where a rule has no loss."""
    test_error: float | None
    rate: float
    """The rate for the next step."""
    record: StepRecord | None
