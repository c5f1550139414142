import pytest

from wordbasket.analytics.reading.table import Source
from wordbasket.study import Study


@pytest.fixture(scope="session")
def upload(tmp_path_factory):
    """A study of text or bytes, stored as an upload is: under a name with no extension."""
    path = tmp_path_factory.mktemp("upload") / "stored"

    def study(content, name="data.csv", **reading):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        changes = {f"reading.{setting}": value for setting, value in reading.items()}
        return Study(Source(path, name)).changed(changes)

    return study
