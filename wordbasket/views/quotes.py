"""Choose the documents that a report quotes for a finding."""

import hashlib
from collections.abc import Iterable

import numpy as np

from wordbasket.analytics.arrays import Floats, Ints, evenly_spaced
from wordbasket.analytics.errors import InputError
from wordbasket.analytics.text.masking import masked
from wordbasket.study import Study
from wordbasket.views.data import documents, ledger
from wordbasket.views.evidence import Subject, subject_documents
from wordbasket.views.words import term_counts

_CANDIDATES = 200  # documents
_READABLE = range(40, 400)  # letters


def quote_name(study: Study, document: int, subject: Subject | None = None) -> str:
    """Its row's number and a digest of its text, so that it names nothing in another file.

    A pin also has a digest of the finding under which it was made.
    """
    name = f"{documents(study).rows[document] + 1}:{_digest(*_texts(study, np.array([document])))}"
    return f"{name}:{_digest(*sorted(subject.names))}" if subject else name


def named_documents(study: Study, names: Iterable[str]) -> Ints:
    """The documents that these stand for. Each is a row's number or a `quote_name`."""
    found, last = [], ledger(study)["read"]
    for name in names:
        row, *digests = name.strip().split(":")
        if not (row.isdecimal() and (digests or 0 < int(row) <= last)):
            raise InputError(f'A quote is named by its row, from 1 to {last:,}, not by "{name}".')
        own = np.flatnonzero(documents(study).rows == int(row) - 1).tolist()
        found += [each for each in own if not digests or name.startswith(quote_name(study, each))]
    return np.unique(np.array(found, np.int64))


class QuoteChooser:
    """Gives each text once, whichever findings it would suit."""

    def __init__(self, study: Study) -> None:
        self._study, settings = study, study.settings.report
        self._pins = {name: named_documents(study, [name]) for name in settings.pin_quote}
        self._pinned = named_documents(study, settings.pin_quote)
        self._spent = set(_texts(study, named_documents(study, settings.exclude_quote)))

    def choose(self, study: Study, subject: Subject, wording: str) -> list[int]:
        """Its pinned documents, and then as many typical ones as make up the number asked for.

        `study` has the subject's outcome.
        """
        matches, wanted = subject_documents(study, subject), study.settings.report.quotes
        chosen: list[int] = []
        for name, pinned in self._pins.items():
            if name.split(":")[2:] in ([], [_digest(*sorted(subject.names))]):
                chosen += self._take(np.intersect1d(matches, pinned), 1)
        if len(chosen) < wanted and len(matches := np.setdiff1d(matches, self._pinned)):
            candidates = matches[evenly_spaced(len(matches), _CANDIDATES)]
            chosen += self._take(self._ranked(candidates, wording), wanted - len(chosen))
        return chosen

    def other_pinned(self) -> list[int]:
        """A document for each pin that no finding has taken."""
        left = (
            each
            for each in self._pins.values()
            if self._spent.isdisjoint(_texts(self._study, each))
        )
        return [document for pinned in left for document in self._take(pinned, 1)]

    def _ranked(self, candidates: Ints, wording: str) -> Ints:
        """First those with the wording, then those of a readable length, then the most typical."""
        texts, wording = _texts(self._study, candidates), " ".join(wording.casefold().split())
        lacks_wording = [wording not in text for text in texts]
        is_awkward = [len(text) not in _READABLE for text in texts]
        typicality = _typicality(self._study, candidates).round(9)
        return candidates[np.lexsort(np.array([-typicality, is_awkward, lacks_wording]))]

    def _take(self, ranked: Ints, most: int) -> list[int]:
        taken: list[int] = []
        for document, text in zip(ranked.tolist(), _texts(self._study, ranked), strict=True):
            if len(taken) < most and text not in self._spent:
                self._spent.add(text)
                taken.append(document)
        return taken


def _typicality(study: Study, candidates: Ints) -> Floats:
    """The cosine of each document's set of terms with the mean of them all, up to a factor."""
    holds = term_counts(study).take(candidates).sign()
    users, lengths = np.bincount(holds.indices, minlength=holds.shape[1]), np.diff(holds.indptr)
    return np.asarray(holds @ users / np.sqrt(np.maximum(lengths, 1)))


def _texts(study: Study, numbers: Ints) -> list[str]:
    """In lower case with single spaces and no contact details, so that copies are equal."""
    cells = documents(study).content.take(numbers).to_pylist() if len(numbers) else []
    texts = map(masked if documents(study).is_text else str, cells)
    return [" ".join(text.casefold().split()) for text in texts]


def _digest(*texts: str) -> str:
    return hashlib.blake2b(repr(texts).encode(), digest_size=3).hexdigest()
