"""Neurostep's mathematics: training as a pure function of (experiment, step)."""

from neurostep_engine.models import Experiment, parse, start
from neurostep_engine.refusal import Refusal
from neurostep_engine.timeline import Timeline

__all__ = ["Experiment", "Refusal", "Timeline", "parse", "start"]
