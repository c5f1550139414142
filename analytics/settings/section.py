"""What every section of the settings is made from."""

from typing import Annotated

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]
Natural = Annotated[int, Meta(ge=0, le=10**9)]
Names = tuple[str, ...]


class SettingsSection(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """An immutable group of settings. `None` leaves a setting to the data or the preset."""


def about(label: str, explanation: str) -> Meta:
    """A setting's label in the dashboard, and its one sentence of help everywhere.

    Both may hold the nouns that `Nouns.fill` puts in, such as {documents} and {words}.
    """
    return Meta(title=label, description=explanation)
