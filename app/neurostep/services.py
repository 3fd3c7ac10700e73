"""What a running app shares among its routes."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from neurostep.sessions.registry import Sessions
from neurostep.settings import Settings
from neurostep.storage.database import Database
from neurostep.work import Workers


@dataclass(frozen=True)
class AppServices:
    settings: Settings
    database: Database
    workers: Workers
    sessions: Sessions


async def _services(connection: HTTPConnection) -> AppServices:
    services: AppServices = connection.state.services
    return services


Services = Annotated[AppServices, Depends(_services)]
