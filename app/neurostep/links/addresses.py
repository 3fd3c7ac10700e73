"""The address at which other people reach a page of this server."""

from ipaddress import ip_address

from starlette.datastructures import URL
from starlette.requests import HTTPConnection

from neurostep.links.replies import PublicAddress
from neurostep.settings import Settings


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def public_address(connection: HTTPConnection, path: str) -> PublicAddress:
    """`path` starts with a slash and has no prefix, as in "/lessons"."""
    settings: Settings = connection.state.services.settings
    base = URL(str(settings.public_url or connection.base_url))
    if settings.network_host and not settings.public_url and is_loopback(base.hostname or ""):
        base = base.replace(hostname=settings.network_host)
    return PublicAddress(
        url=str(base).rstrip("/") + path, loopback_only=is_loopback(base.hostname or "")
    )
