"""Parts of the screen, each with a digest by which the browser is spared those it has."""

import hashlib
from typing import Any

import msgspec

from wordbasket.components.page import Content


def publish(results: dict[str, Any], **regions: Content) -> None:
    for name, content in regions.items():
        plain = msgspec.to_builtins(content, enc_hook=_plain)
        results.setdefault("regions", {})[name] = {"digest": digest(plain), "content": plain}


def digest(plain: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(plain), digest_size=8).hexdigest()


def _plain(value: Any) -> Any:
    """Components and figures, or else numpy's arrays and numbers."""
    return value.to_plotly_json() if hasattr(value, "to_plotly_json") else value.tolist()
