"""Load what the first upload will need while the user is still choosing a file."""

import threading

import pandas as pd

from wordbasket.analytics.reading.table import Source
from wordbasket.storage.samples import SAMPLES
from wordbasket.study import Study
from wordbasket.views.mining import ahead_plan
from wordbasket.views.rules import rule_table

_AFTER = 1.5  # seconds, which leaves the processor to the start page


def warm_up_soon() -> None:
    timer = threading.Timer(_AFTER, _warm_up)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    """A tiny job loads both miners and reads the English lemmas, which stay in memory."""
    rows = pd.read_csv(SAMPLES["reviews"].path, nrows=60)
    study = Study(Source(rows, "warm-up"), mines_ahead=True)
    rule_table(study)[:1].records()
    ahead_plan(study)
