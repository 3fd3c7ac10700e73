"""GET /docs. FastAPI's own page loads from a CDN and runs an inline script."""

from fastapi import APIRouter, Request, Response

from neurostep.pages import templates

pages = APIRouter()


@pages.get("/docs")
def docs_page(request: Request) -> Response:
    return templates.TemplateResponse(request, "docs.html", {"root": request.scope["root_path"]})
