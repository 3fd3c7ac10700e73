"""The app factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI

from neurostep import pages
from neurostep.guards import Guards
from neurostep.problems import Problem, answer_errors_with_problems
from neurostep.services import AppServices
from neurostep.sessions.registry import Sessions
from neurostep.sessions.store import SessionStore
from neurostep.settings import Settings
from neurostep.storage.database import Database
from neurostep.work import Workers
from neurostep_engine.models import warm_up


def feature_routers() -> list[APIRouter]:
    """A feature is a folder, and the `router` in its routes.py is its part of the API."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/routes.py"))
    return [import_module(f"neurostep.{folder}.routes").router for folder in folders]


def create_app(settings: Settings | None = None) -> FastAPI:
    chosen = settings or Settings()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, AppServices]]:
        database, workers = Database(chosen.database_url), Workers(chosen.max_work_seconds)
        database.migrate()
        warm_up()
        sessions = Sessions(SessionStore(database), workers, chosen.sessions_in_memory)
        yield {"services": AppServices(chosen, database, workers, sessions)}
        workers.close()
        database.close()

    # FastAPI's own docs pages load from a CDN.
    app = FastAPI(
        title="Neurostep",
        version=version("neurostep"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    api = APIRouter(prefix="/api/v1", responses={"4XX": {"model": Problem}})
    for router in feature_routers():
        api.include_router(router)
    app.include_router(api)
    pages.add_pages(app)
    app.add_middleware(Guards, max_body_bytes=chosen.max_body_bytes)
    answer_errors_with_problems(app)
    return app
