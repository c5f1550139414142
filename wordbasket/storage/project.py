"""What is stored about one project, beside its original bytes."""

from datetime import datetime

import msgspec

from wordbasket.analytics.settings import Settings
from wordbasket.storage import settings_file
from wordbasket.storage.undo import UndoStep


class Project(msgspec.Struct, frozen=True, kw_only=True):
    format: int = settings_file.FORMAT
    name: str
    file_name: str
    location: str | msgspec.UnsetType = msgspec.UNSET  # the path or URL of data that was not copied
    created: datetime
    page: str = "rules"
    settings: Settings = Settings()
    undo: tuple[UndoStep, ...] = ()  # the latest last
