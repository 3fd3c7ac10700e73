"""exp, tanh, log and sine from basic IEEE operations in a fixed order.

The system's versions change their last bit with the CPU, and training magnifies that.
"""

import math

import numpy as np

from neurostep_engine.numerics.compiler import Floats, entry, helper

# ln 2 and π in two parts; the first has trailing zeros, so its small multiples are exact.
_LN2_HEAD, _LN2_TAIL = 0.6931471803691238, 1.9082149292705877e-10
_PI_HEAD, _PI_TAIL = 3.1415926534682512, 1.2154201013012384e-10
_LOG2_E = 1.4426950408889634
# Adding this rounds to a whole number and leaves it, biased as an exponent, in the low bits.
_ROUNDER = 1.5 * 2**52 + 1023
_INVERSE_FACTORIAL = tuple(1 / math.factorial(n) for n in range(24))


@helper
def _split_exp(x: float) -> tuple[float, float]:
    """Return (p, q) such that eˣ = p(1 + q) and p is a power of two."""
    x = x if x > -708.0 else -708.0
    x = x if x < 708.0 else 708.0
    shifted = x * _LOG2_E + _ROUNDER
    k = shifted - _ROUNDER
    r = (x - k * _LN2_HEAD) - k * _LN2_TAIL
    c = _INVERSE_FACTORIAL
    r2 = r * r
    r4 = r2 * r2
    # The Taylor series in Estrin's order, whose parts the CPU works on side by side.
    low = (c[2] + c[3] * r) + (c[4] + c[5] * r) * r2
    middle = (c[6] + c[7] * r) + (c[8] + c[9] * r) * r2
    high = (c[10] + c[11] * r) + (c[12] + c[13] * r) * r2
    q = r + (low * r2 + (middle + high * r4) * (r4 * r2))
    power = np.int64(np.float64(shifted).view(np.int64) << 52).view(np.float64)
    return power, q


@helper
def exp(x: float) -> float:
    power, q = _split_exp(x)
    return power + power * q


@helper
def tanh(x: float) -> float:
    power, q = _split_exp(-2.0 * abs(x))
    exp_minus_one = power * q + (power - 1.0)
    return math.copysign(exp_minus_one / (exp_minus_one + 2.0), x)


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
