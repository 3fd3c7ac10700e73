"""Neurostep from Python: train in this process, or on a server through `Client`.

>>> run = neurostep.train(X, y)        # or neurostep.load("xor-backprop")
>>> run.classify(X)
>>> run.seek(3).explain()              # back to step 3, worked out
>>> run.show()                         # the workbench, in a notebook
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neurostep.client.client import Client, RemoteRun
    from neurostep.local.arrays import design
    from neurostep.local.errors import NeurostepError, ServerError
    from neurostep.local.run import Run, load, train

__all__ = ["Client", "NeurostepError", "RemoteRun", "Run", "ServerError", "design", "load", "train"]

# Names load on first use, so that importing the package, and the command line, stay quick.
_HOMES = {
    "client.client": ("Client", "RemoteRun"),
    "local.arrays": ("design",),
    "local.errors": ("NeurostepError", "ServerError"),
    "local.run": ("Run", "load", "train"),
}


def __dir__() -> list[str]:
    return __all__


# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("neurostep")
        for home, names in _HOMES.items():
            if name in names:
                from neurostep.local.waiting import waiting

                with waiting("en"):
                    globals()[name] = found = getattr(import_module(f"neurostep.{home}"), name)
                return found
        raise AttributeError(f"module 'neurostep' has no attribute {name!r}")
