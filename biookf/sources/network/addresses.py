"""Which addresses are on the public internet."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network

# IPv6 ranges whose last 32 bits are the IPv4 address that the packets reach.
_CARRYING_IPV4 = [ip_network(net) for net in ("::/96", "::ffff:0:0/96", "64:ff9b::/96")]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in network for network in _CARRYING_IPV4):
            ip = ip_address(ip.packed[-4:])
        elif ip.is_site_local or ip.is_reserved:
            return False
        else:
            ip = ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def resolve(host: str) -> list[str]:
    """Nothing for an unknown name, which a proxy may still know."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return [str(entry[4][0]) for entry in found]
