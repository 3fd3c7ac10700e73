"""exp, tanh, log and sine from basic IEEE operations in a fixed order.

The system's versions change their last bit with the CPU, and training magnifies that.
exp and tanh take a lone number or lanes.
"""

import math

import numpy as np

from neurostep_engine.numerics.compiler import Floats, entry, helper
from neurostep_engine.numerics.lanes import (
    Lanes,
    at_least,
    at_most,
    common_bits,
    either_bits,
    low_bits_as_exponent,
    without_bits,
)

_SIGN_BIT = -0.0
# ln 2 and π in two parts; the first has trailing zeros, so its small multiples are exact.
_LN2_HEAD, _LN2_TAIL = 0.6931471803691238, 1.9082149292705877e-10
_PI_HEAD, _PI_TAIL = 3.1415926534682512, 1.2154201013012384e-10
_LOG2_E = 1.4426950408889634
# Adding this rounds to a whole number and leaves it, biased as an exponent, in the low bits.
_ROUNDER = 1.5 * 2**52 + 1023
_INVERSE_FACTORIAL = tuple(1 / math.factorial(n) for n in range(24))


@helper
def size_of(x: Lanes) -> Lanes:
    return without_bits(x, _SIGN_BIT)


@helper
def _split_exp(x: Lanes) -> tuple[Lanes, Lanes]:
    """Return (p, q) such that eˣ = p(1 + q) and p is a power of two."""
    x = at_most(at_least(x, -708.0), 708.0)
    shifted = x * _LOG2_E + _ROUNDER
    k = shifted - _ROUNDER
    r = (x - k * _LN2_HEAD) - k * _LN2_TAIL
    c = _INVERSE_FACTORIAL
    r2 = r * r
    r4 = r2 * r2
    # The Taylor series in Estrin's order, whose parts the CPU works on side by side.
    low = r + (c[2] + c[3] * r) * r2
    middle = (c[4] + c[5] * r) + (c[6] + c[7] * r) * r2
    high = ((c[8] + c[9] * r) + (c[10] + c[11] * r) * r2) + (c[12] + c[13] * r) * r4
    q = (low + middle * r4) + high * (r4 * r4)
    return low_bits_as_exponent(shifted, shifted), q


@helper
def exp(x: Lanes) -> Lanes:
    power, q = _split_exp(x)
    return power + power * q


@helper
def one_plus_exp(x: Lanes) -> Lanes:
    power, q = _split_exp(x)
    return (1.0 + power) + power * q


@helper
def tanh(x: Lanes) -> Lanes:
    power, q = _split_exp(-2.0 * size_of(x))
    size = size_of((power * q + (power - 1.0)) / (power * q + (power + 1.0)))
    return either_bits(size, common_bits(x, _SIGN_BIT))


@helper
def log(x: float) -> float:
    """ln x = k ln 2 + 2 artanh((m - 1)/(m + 1)), where x = 2ᵏm and m is near 1."""
    k = (np.float64(x * 1.4142135623730951).view(np.int64) >> 52) - 1023
    m = x * np.int64((1023 - k) << 52).view(np.float64)
    s = (m - 1.0) / (m + 1.0)
    series = 0.0
    for n in range(23, 0, -2):
        series = series * (s * s) + 1.0 / n
    return float(k * _LN2_HEAD + (2.0 * s * series + k * _LN2_TAIL))


@helper
def sine(x: float) -> float:
    half_turns = np.rint(x / math.pi)
    r = (x - half_turns * _PI_HEAD) - half_turns * _PI_TAIL
    series = 0.0
    for n in range(23, 0, -2):
        series = _INVERSE_FACTORIAL[n] - series * (r * r)
    return float(r * series if half_turns % 2.0 == 0.0 else -r * series)


@entry
def _replace_with_sines(values: Floats) -> None:
    for i in range(values.size):
        values[i] = sine(values[i])


def sines(angles: Floats) -> Floats:
    values = np.array(angles, dtype=np.float64, order="C")
    _replace_with_sines(values.reshape(-1))
    return values
