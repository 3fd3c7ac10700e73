"""One JSON object a line, on standard error. Paths hold secrets, so only routes are named."""

import asyncio
import json
import logging
import time
import traceback
from datetime import UTC, datetime
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger("neurostep")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": record.process,
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own text may quote a request or a row.
            line["error"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__, -12)
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


def log_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonLines}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        # Below warnings, libraries quote paths and rows.
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {log.name: {"level": level.upper()}},
    }


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        began, status = time.monotonic(), 500

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status if scope["type"] == "http" else 101)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        except asyncio.CancelledError:
            # A shutdown cuts short the requests that outlast its grace.
            status = 503
            raise
        finally:
            fields = {
                "method": scope.get("method", "WEBSOCKET"),
                "route": getattr(scope.get("route"), "path", None),
                "status": status,
                "milliseconds": round((time.monotonic() - began) * 1000, 1),
                "client": scope["client"] and scope["client"][0],
            }
            level = logging.ERROR if status == 500 else logging.INFO
            log.log(level, "request", extra={"fields": fields})
