"""For an address that was typed into a page: it must not lead to this machine or its network."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

_NAT64 = ip_network("64:ff9b::/96")


class PublicOnly(httpx2.BaseTransport):
    """Connects to the very address that it checked, so a name cannot change its answer in between."""

    def __init__(self) -> None:
        # Connections are pooled by address, and one made for another name proves nothing about this one.
        self._transports: dict[str, httpx2.HTTPTransport] = {}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        transport = self._transports.get(host) or self._transports.setdefault(host, httpx2.HTTPTransport())

        def ask(address: str) -> httpx2.Response:
            pinned = httpx2.Request(
                request.method,
                request.url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": host},
            )
            return transport.handle_request(pinned)

        *first, last = _public_addresses(host)
        for address in first:
            try:
                return ask(address)
            except httpx2.ConnectError:
                continue
        return ask(last)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = inner or address.ipv4_mapped or address.sixtofour or address
    is_site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


def _public_addresses(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError:
        raise httpx2.ConnectError(f"no site is called {host}") from None
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    if not all(is_public(ip_address(address)) for address in addresses):
        raise httpx2.ConnectError("it is a private address, and only a public site can be imported here")
    return addresses
