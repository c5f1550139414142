"""Assemble the Dash app, and warm it up."""

import gc
import mimetypes
import os
import threading
from importlib.resources import files
from pathlib import Path

import pandas as pd
from dash import Dash

from wordbasket.analytics.reading.limits import MAX_FILE_BYTES, MAX_FILES
from wordbasket.analytics.reading.table import Source
from wordbasket.components.shell import callbacks, layout
from wordbasket.execution.cache import Cache
from wordbasket.execution.options import ClusterOptions
from wordbasket.server.errors import answer_errors
from wordbasket.server.guard import guard
from wordbasket.server.routes import routes
from wordbasket.server.signals import signal_handlers_kept
from wordbasket.server.uploads import UploadRequest
from wordbasket.storage.projects import Projects
from wordbasket.storage.samples import SAMPLES
from wordbasket.storage.workspace import Workspace
from wordbasket.study import Study
from wordbasket.views.mining import ahead_plan
from wordbasket.views.rules import rule_table

_WARM_UP_DELAY = 1.5  # seconds, which leaves the processor to the start page
# Python takes these from Windows' registry, where another program may have made them text/plain.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def open_workspace(
    data_dir: Path | None = None,
    cache_mb: int | None = None,
    cluster: ClusterOptions = ClusterOptions(),
) -> Workspace:
    """The projects stored in `data_dir`, with an empty cache of `cache_mb` megabytes."""
    projects = Projects(data_dir)
    projects.sweep()
    return Workspace(projects, Cache(cache_mb << 20 if cache_mb else None), cluster=cluster)


# Dash's signal handler takes locks, so a second signal that interrupts it would wait for ever.
# All that it does is close streaming callbacks, and the dashboard has none.
@signal_handlers_kept()
def create_app(workspace: Workspace | None = None, token: str | None = None) -> Dash:
    """The dashboard. Its `server` is the WSGI app. With no token it serves only this machine."""
    workspace = workspace or open_workspace()
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = Dash(
        __name__,
        title="Wordbasket",
        update_title=None,
        assets_folder=str(files("wordbasket.assets")),
        assets_ignore=r"^\.",  # such as the ._page.js that macOS leaves beside page.js
        index_string=layout.INDEX,
        suppress_callback_exceptions=True,
        prevent_initial_callbacks=True,
        shared_storage=None,
        enable_mcp=False,
    )
    app.layout = layout.layout()
    callbacks.register(app, workspace)
    app.server.config.update(MAX_CONTENT_LENGTH=MAX_FILE_BYTES, MAX_FORM_PARTS=MAX_FILES)
    app.server.register_blueprint(routes(workspace))
    app.server.request_class = UploadRequest
    answer_errors(app.server)
    guard(app.server, token or os.environ.get("WORDBASKET_TOKEN"), app.csp_hashes())
    return app


def warm_up_soon() -> None:
    """Load what the first upload and the first drag of a slider will need, in the background."""
    timer = threading.Timer(_WARM_UP_DELAY, _warm_up)
    timer.daemon = True
    timer.start()


def _warm_up() -> None:
    """A tiny job loads both miners and reads the English lemmas, which stay in memory."""
    rows = pd.read_csv(SAMPLES["reviews"].path, nrows=60)
    study = Study(Source(rows, "warm-up"), mines_ahead=True)
    rule_table(study)[:1].records()
    ahead_plan(study)
    gc.freeze()  # or a collection that walks all the libraries would stall a slider
