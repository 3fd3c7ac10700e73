"""A calculator for printed TeX. It shares no code with what printed it."""

import re

import numpy as np

_TOKEN = re.compile(r"\d+\.?\d*(?:e-?\d+)?|\\\\|\\?[A-Za-z]+'?|\S")
_REWRITES = [
    (r"\{\\times\}10\^\{(-?\d+)\}", r"e\1"),
    (r"_\{\\text\{[^}]*\}\}|\\underbrace|\\left|\\right", ""),
    (r"\\operatorname\{(\w+)\}", r"\\\1"),
    (r"\^\{\\odot ", "^{"),
    (r"\\end\{bmatrix\}\\,\\begin", r"\\end{bmatrix} @ \\begin"),
    (r"\\,", " "),
    (r"\\begin\{bmatrix\}", "["),
    (r"\\end\{bmatrix\}", "]"),
    (r"\\tfrac", r"\\frac"),
]
_FUNCTIONS = {
    r"\tanh": np.tanh,
    r"\sin": np.sin,
    r"\ln": np.log,
    r"\exp": np.exp,
    r"\max": np.maximum,
    r"\min": np.minimum,
    r"\sign": np.sign,
    r"\softmax": lambda x: np.exp(x) / np.exp(x).sum(),
}
_CLOSERS = {"(": ")", "{": "}", r"\lvert": r"\rvert"}
_ENDS_PRODUCT = {"+", "-", ",", "&", "\\\\", "]", "", *_CLOSERS.values()}


class _Reader:
    def __init__(self, tex, functions):
        for pattern, replacement in _REWRITES:
            tex = re.sub(pattern, replacement, tex)
        self.tokens, self.functions = [*_TOKEN.findall(tex), ""], {**_FUNCTIONS, **functions}

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def sum(self):
        value = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            value = value + self.product() * (1 if sign == "+" else -1)
        return value

    def product(self):
        value = self.power()
        while self.tokens[0] not in _ENDS_PRODUCT:
            if self.take("@"):
                value = value @ self.power()
            else:
                self.take(r"\odot")
                value = value * self.power()
        return value

    def power(self):
        base = self.atom()
        return base ** self.atom() if self.take("^") else base

    def listed(self, separator):
        values = [self.sum()]
        while self.take(separator):
            values.append(self.sum())
        return values

    def atom(self):
        token = self.tokens.pop(0)
        if token in _CLOSERS:
            value = self.sum()
            assert self.take(_CLOSERS[token])
            return abs(value) if token == r"\lvert" else value
        if token == "[":
            rows = [self.listed("&")]
            while self.take("\\\\"):
                rows.append(self.listed("&"))
            assert self.take("]")
            return np.array(rows)
        if token in self.functions:
            assert self.take("(")
            arguments = self.listed(",")
            assert self.take(")")
            return self.functions[token](*arguments)
        if token == r"\frac":
            return self.atom() / self.atom()
        if token == r"\sqrt":
            return np.sqrt(self.atom())
        return np.exp(np.longdouble(1)) if token == "e" else np.longdouble(token)


def _transfer(layer):
    """f and f′ of a layer, from the course's definitions."""
    name, margin = layer.transfer, layer.margin
    low = -1 if name == "sign" else 0
    tie = {"high": 1, "low": low, "zero": 0}[layer.at_zero]
    function = {
        "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
        "stochastic": lambda x: 1 / (1 + np.exp(-x)),
        "bipolar_sigmoid": lambda x: np.tanh(x / 2),
        "tanh": np.tanh,
        "linear": lambda x: x,
        "relu": lambda x: np.maximum(x, 0),
        "leaky_relu": lambda x: np.where(x > 0, x, x / 100),
        "ramp": lambda x: np.clip(x, 0, 1),
        "bipolar_ramp": lambda x: np.clip(x, -1, 1),
    }.get(name, lambda x: np.where(abs(x) <= margin + 1e-15, tie, np.where(x > 0, 1, low)))

    def slope(x):
        left, right = (function(x + h) - function(x) for h in (-1e-7, 1e-7))
        return np.where(abs(left + right) < 1e-12, right / 1e-7, 0)

    return {"f": function, r"\sgn": function, "f'": slope}


def calculate(tex, layer=None):
    reader = _Reader(tex, _transfer(layer) if layer else {})
    value = reader.sum()
    assert reader.tokens == [""], tex
    return np.array(value, dtype=float)


def last_places(tex):
    """The size of each printed number's last digit."""
    numbers = re.findall(r"\d+(?:\.(\d+))?(?:\{\\times\}10\^\{(-?\d+)\})?", tex)
    return np.array([10.0 ** (int(power or 0) - len(digits)) for digits, power in numbers])
