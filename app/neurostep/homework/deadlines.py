"""A deadline as the teacher states it: a time on the wall, in a named zone."""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, model_validator

from neurostep_engine import Refusal
from neurostep_engine.document import Part

_zones = cache(available_timezones)


def now() -> datetime:
    return datetime.now(UTC)


class Deadline(Part):
    at: datetime
    """Read in `zone` if it has no offset of its own. Replies give it with the zone's offset."""
    zone: Annotated[str, Field(max_length=64)]
    """An IANA name, such as Asia/Shanghai."""

    @model_validator(mode="after")
    def _place_in_zone(self) -> Self:
        if self.zone not in _zones():
            raise Refusal("unknown_zone", "deadline.zone", given=self.zone)
        if not 2000 <= self.at.year < 3000:
            raise Refusal("deadline_year", "deadline.at")
        zone = ZoneInfo(self.zone)
        placed = self.at if self.at.tzinfo else self.at.replace(tzinfo=zone)
        # By way of UTC, so that an hour which the clocks skip becomes a real one.
        self.__dict__["at"] = placed.astimezone(UTC).astimezone(zone)
        return self


def latest(*deadlines: Deadline | None) -> Deadline | None:
    return max(filter(None, deadlines), key=lambda deadline: deadline.at.timestamp(), default=None)
