"""Every message between the server and the scripts in `assets/`.

After a change here or to a saved edit, run `uv run python typings/generate.py`.
`npm run check` then shows what the scripts must change.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.output import ColumnFilter, ColumnSort
from wordbasket.storage.edits import Add, Edit, Judge, Merge, Rename
from wordbasket.storage.theme_edits import AddEntries, NewTheme, RenameTheme, SplitTheme
from wordbasket.views.evidence import Subject

Channel = Literal["page", "panel", "export", "save"]  # each has one request in flight at most
Purpose = Literal[
    "corpus", "folder", "settings", "stopwords", "codebook", "unlabelled"
]  # of a file


class SliderSetting(Struct):
    path: str
    name: str  # in the address, in the ids of the slider's parts and in `Tab.sliders`
    step: float = 0.05  # of the arrow keys in its number box
    allows_zero: bool = True


class NumberRule(Struct):
    """What a number box accepts. It travels in the box's `data-number`."""

    path: str
    low: float | None
    high: float | None
    step: float  # of the arrow keys
    is_whole: bool
    is_share: bool  # so it may be typed as a percentage
    allows_zero: bool
    expected: str  # all this in words, to follow "Type"


class Config(Struct):
    """What the scripts are told once, as the page loads."""

    sliders: list[SliderSetting]
    slider_steps: int
    max_upload_bytes: int


class _Action(Struct, tag_field="do", tag=lambda name: name[0].lower() + name[1:]):
    """What a click does in the browser. A saved edit is an action too."""


class EvidencePanel(_Action, omit_defaults=True):
    subject: Subject
    section: str = "documents"
    page: int = 0


class Dialog(_Action):
    name: str
    term: str = ""  # the term or the theme that it is about


class Export(_Action, omit_defaults=True, forbid_unknown_fields=True):
    what: Literal[
        "table",
        "evidence",
        "breakdown",
        "graph",
        "report",
        "settings",
        "predictions",
        "codebook",
        "code",
    ]
    kind: str = ""  # the file format
    subject: Subject = Subject()  # of the evidence or the breakdown
    counter: bool = False  # the evidence is the counter-examples
    column: str = ""  # whose groups the breakdown has
    positions: dict[str, tuple[float, float]] = {}  # of the graph's nodes, as dragged
    upload: int = 0  # the number of the held file to make predictions for
    file_name: str = ""  # of that file


class GoTo(_Action):
    page: str
    tab: str | None = None


class OpenProject(_Action):
    project: str | None  # None is the start page


class OpenSample(_Action):
    name: str


class PasteText(_Action):
    value: str = ""


class PickFile(_Action):
    purpose: Purpose


class SavePicture(_Action):
    kind: Literal["png", "svg"]


class Copy(_Action):
    source: str  # the id of the element whose text is copied. Its button's id adds `-copy`


class StepNumber(_Action):
    box: str  # its id
    direction: Literal[-1, 1]


class Cancel(_Action):
    work: Channel | Literal["upload"]


class Retry(_Action):
    channel: Channel


class WithText(_Action):
    """Carry out `action` with the text of the box whose id is `box` as its `value`."""

    box: str
    action: (
        Add | Merge | Judge | Rename | PasteText | AddEntries | NewTheme | RenameTheme | SplitTheme
    )
    clears: bool = False  # the box is emptied, ready for the next text


class Say(_Action):
    """Say what the actions before it did."""

    message: str


class PlainAction(_Action):
    """An action that needs no details."""

    name: Literal["closePanel", "deleteProject", "focusToolbar", "resetLayout", "toggleSidebar"]


BrowserAction = (
    EvidencePanel | Dialog | Export | GoTo | OpenProject | OpenSample | PasteText | PickFile
    | SavePicture | Copy | StepNumber | Cancel | Retry | WithText | Say | PlainAction
)  # fmt: skip


class Request(Struct, forbid_unknown_fields=True):
    """The whole state of one browser tab, and what is wanted for it."""

    browser_tab: str
    serial: int = 0  # names the job; sending it again asks for the job's progress
    sent: int = 0  # counts the sendings, so that a late reply is recognised
    cancel: bool = False
    project: str | None = None
    page: str | None = None
    tab: str | None = None
    dark: bool = False
    width: int = 970  # of the result, in pixels
    thresholds: dict[str, float | None] = {}  # the sliders, which run ahead of what is saved
    inputs: dict[str, Any] = {}  # values that are not saved, such as a pasted passage
    edits: list[tuple[str, Edit]] = []  # each with its project, which may since have been left
    shown: Settings | None = None  # the settings behind what is on screen
    panel: EvidencePanel | Dialog | None = None
    export: Export | None = None
    digests: dict[str, str] = {}  # of the regions on screen, so that none is sent twice
    recent: list[str] = []  # the projects that this browser has opened


class Place(Struct):
    """Where the user is: what the address bar holds."""

    project: str | None = None
    page: str | None = None
    tab: str | None = None
    thresholds: dict[str, float | None] = {}


class Slider(Struct):
    """Where a threshold's slider stands. A tab's `sliders` makes one for each request."""

    value: float  # the threshold in force
    low: float  # the value at the left end
    high: float
    note: str = ""  # shown below, such as what the value means for this corpus
    curve: Sequence[float | None] = ()  # the number of results at even steps; None where unknown
    logarithmic: bool = False


class GridRow(Struct):
    cells: dict[str, str]
    opens: str  # the encoded actions of a click on the row
    buttons: dict[str, str]  # encoded actions, by label
    is_nested: bool


class GridRows(Struct):
    """One block of a table's rows."""

    grid: str  # the widget's id. While it stays the same, so does the place scrolled to
    table: str
    total: int
    rows: list[GridRow]
    sorts: list[ColumnSort]
    filters: list[ColumnFilter]


class Region(Struct):
    digest: str  # by which the browser is spared a region that it has
    content: Any  # Dash components, as JSON


class Reply(Struct):
    """What a request's job has made so far."""

    sent: int = 0
    status: Literal["working", "done", "stopped", "failed"] = "working"
    stage: str = ""
    share: float | None = None  # of the stage that is done
    error: str = ""
    message: str = ""  # says what was done
    refused: str = ""  # why an edit was not saved
    title: str = ""  # of the page or the dialog
    place: Place | None = None
    shown: Settings | None = None
    sliders: dict[str, Slider] = {}
    rows: GridRows | None = None  # the first block
    regions: dict[str, Region] = {}  # by the id of the element that each fills

    def publish(self, **contents: object) -> None:
        """Fill regions by their ids. The dict is replaced, as another thread may be reading it."""
        for name, content in to_json(contents).items():
            self.regions = self.regions | {name: Region(digest(content), content)}


class Receipt(Struct):
    """The answer to an upload or a deletion, or to any route's failure."""

    project: str = ""
    upload: int = 0
    error: str = ""


def to_json(value: object) -> Any:
    """Structs, Dash components, figures and numpy's values as dicts, lists and numbers."""
    return msgspec.to_builtins(value, enc_hook=_plain)


def digest(plain: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(plain), digest_size=8).hexdigest()


def _plain(value: Any) -> Any:
    return value.to_plotly_json() if hasattr(value, "to_plotly_json") else value.tolist()
