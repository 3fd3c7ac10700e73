"""Several float64 values that compiled code treats as one, with the CPU's vector instructions.

numba vectorises only long loops, and layers are short. Every operation here acts on each lane
exactly as it would on a lone number, so a formula written once serves both and gives the same
bits on any CPU.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

Lanes: TypeAlias = Any
NARROW, MEDIUM, BROAD = 4, 8, 16

_DOUBLE, _INT32, _INT64 = ir.DoubleType(), ir.IntType(32), ir.IntType(64)


class LanesType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(name=f"Lanes{width}")


@register_model(LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, ir.VectorType(_DOUBLE, kind.width))  # type: ignore[no-untyped-call]


def _instruction(define: Callable[..., Any]) -> Callable[..., Any]:
    """`define` takes numba's context and the arguments' types; callers pass just the arguments."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(define))


def _spread(builder: Any, value: Any, like: Any) -> Any:
    """A lone number in every lane of the LLVM type `like`; anything else as it is."""
    if isinstance(value.type, ir.VectorType) or not isinstance(like, ir.VectorType):
        return value
    lanes = ir.VectorType(value.type, like.count)(None)
    first = builder.insert_element(lanes, value, _INT32(0))
    return builder.shuffle_vector(first, lanes, ir.VectorType(_INT32, like.count)(None))


def _lanewise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """A compiled function of two numbers, either or both of which may be lanes."""

    def define(_: Any, a: Any, b: Any) -> Any:
        result = next((kind for kind in (a, b) if isinstance(kind, LanesType)), types.float64)

        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            like = context.get_value_type(result)
            return emit(builder, *(_spread(builder, value, like) for value in values))

        return result(*(k if k == result else types.float64 for k in (a, b))), generate

    return _instruction(define)


def _on_bits(emit: Callable[..., Any]) -> Any:
    def on_floats(builder: Any, a: Any, b: Any) -> Any:
        bits = ir.VectorType(_INT64, a.type.count) if isinstance(a.type, ir.VectorType) else _INT64
        result = emit(builder, builder.bitcast(a, bits), builder.bitcast(b, bits))
        return builder.bitcast(result, a.type)

    return _lanewise(on_floats)


def _give_lanes(operation: Any, instruction: str) -> None:
    compiled = _lanewise(getattr(ir.IRBuilder, instruction))

    def implement(a: Any, b: Any) -> Any:
        return compiled(a, b)

    @overload(operation)
    def _(a: Any, b: Any) -> Any:
        return implement if isinstance(a, LanesType) or isinstance(b, LanesType) else None


_give_lanes(operator.add, "fadd")
_give_lanes(operator.sub, "fsub")
_give_lanes(operator.mul, "fmul")
_give_lanes(operator.truediv, "fdiv")

# The second argument, in as many lanes as the first has.
filled = _lanewise(lambda ops, a, b: b)
at_least = _lanewise(lambda ops, a, b: ops.select(ops.fcmp_ordered(">", a, b), a, b))
at_most = _lanewise(lambda ops, a, b: ops.select(ops.fcmp_ordered("<", a, b), a, b))
without_bits = _on_bits(lambda ops, a, b: ops.and_(a, ops.not_(b)))
common_bits = _on_bits(lambda ops, a, b: ops.and_(a, b))
either_bits = _on_bits(lambda ops, a, b: ops.or_(a, b))
# The second argument is unused.
low_bits_as_exponent = _on_bits(lambda ops, a, _: ops.shl(a, _spread(ops, _INT64(52), a.type)))


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any, lanes: Any) -> Any:
    start = builder.gep(cgutils.create_struct_proxy(kind)(context, builder, array).data, [at])
    return builder.bitcast(start, context.get_value_type(lanes).as_pointer())


@_instruction
def load(_: Any, array: Any, at: Any, width: Any) -> Any:
    """load(array, at, width): array[at : at + width]. The width must be a constant."""
    if not isinstance(width, types.IntegerLiteral):
        return None
    lanes = LanesType(width.literal_value)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, values[0], values[1], lanes), align=8)

    return lanes(array, types.uint64, width), generate


@_instruction
def load_apart(_: Any, array: Any, at: Any, stride: Any) -> Any:
    """load_apart(array, at, stride): four values that lie `stride` apart."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        lanes, place = ir.VectorType(_DOUBLE, NARROW)(None), values[1]
        for lane in range(NARROW):
            value = builder.load(_address(context, builder, array, values[0], place, types.float64))
            lanes = builder.insert_element(lanes, value, _INT32(lane))
            place = builder.add(place, values[2])
        return lanes

    return LanesType(NARROW)(array, types.uint64, types.uint64), generate


@_instruction
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    """store(array, at, lanes)."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(
            values[2], _address(context, builder, array, values[0], values[1], lanes), align=8
        )

    return types.none(array, types.uint64, lanes), generate


@_instruction
def total(_: Any, lanes: Any) -> Any:
    """The sum of four lanes, in a fixed order."""

    def generate(_: Any, builder: Any, __: Any, values: Any) -> Any:
        a, b, c, d = (builder.extract_element(values[0], _INT32(i)) for i in range(NARROW))
        return builder.fadd(builder.fadd(a, c), builder.fadd(b, d))

    return types.float64(lanes), generate
