"""Parts of the screen, each with a digest by which the browser is spared those it has."""

import hashlib
from typing import Any

import msgspec

from wordbasket.components.page import Content
from wordbasket.components.protocol import Region, Reply


def publish(reply: Reply, **regions: Content) -> None:
    """Fill regions by their ids. The dict is replaced, since another thread may be reading it."""
    for name, content in regions.items():
        plain = to_json(content)
        reply.regions = reply.regions | {name: Region(digest(plain), plain)}


def digest(plain: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(plain), digest_size=8).hexdigest()


def to_json(value: object) -> Any:
    """Structs, components, figures and numpy's values as dicts, lists and numbers."""
    return msgspec.to_builtins(value, enc_hook=_plain)


def _plain(value: Any) -> Any:
    return value.to_plotly_json() if hasattr(value, "to_plotly_json") else value.tolist()
