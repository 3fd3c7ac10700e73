"""Calls to one server: typed replies, and errors in plain words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Self, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from neurostep.local.errors import NeurostepError, ServerError, worded
from neurostep.local.waiting import waiting
from neurostep.problems import MEDIA_TYPE, Problem, problem_of
from neurostep.wording import Language
from neurostep_engine import Refusal

Reply = TypeVar("Reply")
# Longer than the work that a server allows one request by default.
TIMEOUT_SECONDS = 120
_adapter = cache(TypeAdapter[Any])


class Connection:
    def __init__(self, url: str, language: Language = "en", **httpx_options: Any) -> None:
        # The API's own address, or that of its docs, stands for the server's.
        self.url, self.language = re.sub(r"(?<!/)(/api/v1|/docs)?/*$", "", url.strip()), language
        # A password in the address stays out of errors, which end up in notebooks and logs.
        self._shown = re.sub(r"^(\w+://)?[^/]*@", r"\1", self.url)
        with worded(language):
            if not re.match("https?://", self.url, re.IGNORECASE):
                raise self._failure(Refusal("no_scheme", url=self._shown))
        self._http = httpx.Client(**{"timeout": TIMEOUT_SECONDS, **httpx_options})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._shown}>"

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _failure(self, refusal: Refusal) -> ServerError:
        return ServerError(problem_of(refusal, self.language, status=502))

    def parsed(self, kind: Any, text: str | bytes) -> Any:
        try:
            # A newer server may say more than this client knows of.
            return _adapter(kind).validate_json(text, extra="ignore")
        except ValidationError:
            raise self._failure(Refusal("strange_reply", url=self._shown)) from None

    @contextmanager
    def stream(
        self, method: str, path: str, body: Any = None, **query: Any
    ) -> Iterator[httpx.Response]:
        sent: dict[str, Any] = {"params": {**query, "lang": self.language}}
        if body is not None:
            sent |= {"content": to_json(body), "headers": {"content-type": "application/json"}}
        try:
            with self._http.stream(method, f"{self.url}/api/v1{path}", **sent) as response:
                if response.headers.get("content-type") == MEDIA_TYPE:
                    raise NeurostepError(self.parsed(Problem, response.read()))
                if not response.is_success:
                    reason = f"{response.status_code} {response.reason_phrase}"
                    raise self._failure(Refusal("no_answer", url=self._shown, reason=reason))
                yield response
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self._failure(Refusal("no_answer", url=self._shown, reason=error)) from error

    def fetch(self, method: str, path: str, body: Any = None, **query: Any) -> bytes:
        with waiting(self.language), self.stream(method, path, body, **query) as response:
            return response.read()

    def ask(self, kind: type[Reply], method: str, path: str, body: Any = None) -> Reply:
        """Any call of the API, with its reply checked against a type."""
        reply: Reply = self.parsed(kind, self.fetch(method, path, body))
        return reply
