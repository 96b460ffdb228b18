"""Opening the dashboard to a room: where it is reached, and what strangers may ask of it."""

import hmac
import ipaddress
import os
import socket

from .errors import InputError

VARIABLE = "SWAPLENS_SHARE"
"""Holds the room's URL while the dashboard is shared."""
KEY_VARIABLE = "SWAPLENS_PRESENTER_KEY"
"""Holds the secret that makes a browser the presenter's."""
MODELS_VARIABLE = "SWAPLENS_APP_MODELS"
"""Holds the models that the dashboard was started with, with semicolons between them."""
MOST_CHARACTERS = 500
MOST_KEPT = 20
MOST_UPLOAD_MB = 1
MOST_ROWS = 2000
MOST_SECONDS = 40


def shared_url() -> str | None:
    """The room's URL, or None if the dashboard is not shared."""
    return os.environ.get(VARIABLE) or None


def named_models() -> list[str]:
    """The names given by whoever started the dashboard. No other endpoint is ever contacted by a page."""
    names = map(str.strip, os.environ.get(MODELS_VARIABLE, "").split(";"))
    return list(dict.fromkeys(filter(None, names)))


def is_presenters_key(given: str) -> bool:
    """Whether this is the secret that the shared dashboard was started with."""
    key = os.environ.get(KEY_VARIABLE, "")
    return bool(key) and hmac.compare_digest(given.encode(errors="replace"), key.encode())


def room_addresses() -> list[str]:
    """This machine's addresses on its networks, likeliest first. Finding them sends nothing."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (
            name.lower().startswith(("docker", "br-", "veth", "virbr", "vm", "tun", "utun")),
            not ip.is_private,
            str(ip),
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := ipaddress.ip_address(entry.address)).is_loopback and not ip.is_link_local
    ]
    return [address for *_, address in sorted(found)]


def check_size(count: int, most: int, what: str) -> None:
    """Raise InputError if the dashboard is shared and `count` is over `most`."""
    if shared_url() and count > most:
        raise InputError(f"That is {count:,} {what}. While the dashboard is shared, the limit is {most:,}.")
