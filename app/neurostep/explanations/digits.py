"""How numbers are printed. Nothing but zero ever reads as zero."""

from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

MAX_DECIMALS = 12
_PENCIL = Context(prec=40, rounding=ROUND_HALF_UP)


def in_full(value: float) -> Decimal:
    """Fourteen digits drop the binary error that would put 1.005 just under its half."""
    return Decimal(f"{value + 0.0:.14g}")


def _to_place(number: Decimal, place: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(place), context=_PENCIL)


# A step prints each of its numbers many times.
@lru_cache(4096)
def rounded(value: float, decimals: int, unlike: float | None = None) -> Decimal:
    """To so many decimals, or to significant figures where decimals would say too little.

    A value takes more decimals sooner than pass for `unlike`, by default ±1: an output
    printed as 1 would make 1 - o read as zero.
    """
    number = in_full(value)
    size = abs(value)
    if size >= 1e6:
        return _to_place(number, number.adjusted() - max(2, decimals)).normalize()
    if (near := _to_place(number, -decimals)) == number:
        return number
    if size < max(0.5 * 10**-decimals, min(1e-3, 10 ** (1 - decimals))):
        return _to_place(number, number.adjusted() - max(2, decimals - 2))
    avoided = Decimal(1).copy_sign(number) if unlike is None else in_full(unlike)
    if near != avoided:
        return near
    tries = (_to_place(number, -count) for count in range(decimals + 1, MAX_DECIMALS + 1))
    return next((finer for finer in tries if finer != avoided), near)


def _parts(number: Decimal) -> tuple[str, int | None]:
    """The digits, and the power of ten if the number is best written with one."""
    power = number.adjusted()
    if not number or -4 <= power < 6:
        return f"{number:f}", None
    return f"{number.scaleb(-power):f}", power


def as_tex(number: Decimal) -> str:
    digits, power = _parts(number)
    return digits if power is None else rf"{digits}{{\times}}10^{{{power}}}"


def as_text(number: Decimal) -> str:
    digits, power = _parts(number)
    return (digits if power is None else f"{digits}e{power}").replace("-", "−")
