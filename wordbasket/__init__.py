"""Find which words go together in a corpus. `read` gives a `Corpus`, whose methods analyse it."""

from pathlib import Path

# In a checkout, analytics/, assets/, components/ and sample_data/ lie beside this folder.
_folder = Path(__file__).resolve().parent
if not (_folder / "analytics").is_dir():
    __path__ = [str(_folder), str(_folder.parent)]

__all__ = ["Corpus", "InputError", "read"]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that the command line's `--help` imports no analysis."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from wordbasket import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
