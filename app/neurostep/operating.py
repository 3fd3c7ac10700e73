"""What the operator's commands share. Heavy imports wait until one of them runs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def database_url() -> Iterator[str]:
    """The address in the settings. A failure meanwhile ends the process with one line."""
    from sqlalchemy.exc import DBAPIError

    from neurostep.settings import read_settings
    from neurostep.wording import say
    from neurostep_engine import Refusal

    try:
        yield read_settings().database_url
    except Refusal as refusal:
        fault = refusal.values.get("cause") or say("en", f"errors.{refusal.code}", **refusal.values)
    except DBAPIError as error:
        fault = str(error.orig).partition("\n")[0]
    except OSError as error:
        fault = str(error)
    else:
        return
    raise SystemExit(f"Nothing was changed: {fault}")
