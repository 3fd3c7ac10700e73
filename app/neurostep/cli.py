"""The `neurostep` command. Heavy imports wait until a command needs them."""

import os
from typing import Annotated

import typer

from neurostep.features import contributions

# Our matrices are small, and on a busy machine BLAS's threads spend seconds waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

main = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
for commands in contributions("commands", "commands"):
    main.add_typer(commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"neurostep {version('neurostep')}")
        raise typer.Exit


@main.callback()
def describe(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Step through a neural network's training, forwards and backwards."""


@main.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    network: Annotated[
        bool,
        typer.Option(
            "--network", help="Serve the local network, and print its address and QR code."
        ),
    ] = False,
    workers: Annotated[
        int, typer.Option(min=1, max=256, help="How many processes serve; one for each core.")
    ] = 1,
) -> None:
    """Serve the workbench and the API."""
    typer.echo("Starting Neurostep. The first start compiles the engine, in about 15 s.", err=True)
    from neurostep.server import run_server

    run_server("0.0.0.0" if network else host, port, workers)
