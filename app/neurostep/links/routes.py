"""Short links, and QR codes of addresses."""

from typing import Annotated

import segno
from fastapi import APIRouter
from pydantic import Field

from neurostep_engine.document import Part

router = APIRouter(tags=["links"])


class QrRequest(Part):
    url: Annotated[str, Field(min_length=1, max_length=700)]


class QrCode(Part):
    rows: list[str]
    """1 for a dark module and 0 for a light one, without the quiet zone."""


@router.post("/qr-codes", response_model=QrCode)
def qr_code(body: QrRequest) -> QrCode:
    """A POST, so that a secret address stays out of proxies' logs."""
    code = segno.make_qr(body.url.encode())
    return QrCode(rows=["".join(map(str, row)) for row in code.matrix])
