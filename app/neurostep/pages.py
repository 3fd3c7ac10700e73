"""The page shell, its files, and the health check."""

import json
from collections.abc import Mapping
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates
from starlette.middleware.gzip import GZipMiddleware

from neurostep.settings import STATIC, TEMPLATES
from neurostep.wording import language_of

router = APIRouter(include_in_schema=False)
templates = Jinja2Templates(TEMPLATES)


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ready"}


@router.get("/")
@router.get("/lessons")
@router.get("/lessons/{lesson}")
def page(request: Request) -> Response:
    return shell(request)


def shell(request: Request, status: int = 200, card: Mapping[str, object] = {}) -> Response:
    """One shell serves every page; the script reads the address. `card` is for Open Graph."""
    bundle = json.loads(Path(STATIC, "manifest.json").read_text("utf-8"))
    context = {"language": language_of(request), "root": request.scope["root_path"], **bundle}
    return templates.TemplateResponse(
        request,
        "page.html",
        {**context, "card": card},
        status,
        headers={"cache-control": "no-cache"},
    )


def add_pages(app: FastAPI) -> None:
    app.include_router(router)
    app.mount(
        "/static", GZipMiddleware(StaticFiles(directory=STATIC, check_dir=False), compresslevel=6)
    )
