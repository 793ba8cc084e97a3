"""Where a language model's server is."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def host_of(url: str) -> str:
    return urlsplit(url).netloc


def is_on_this_machine(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
