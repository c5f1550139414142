"""Tell the kinds of office file apart."""

from wordbasket.analytics.reading.archives import Member
from wordbasket.analytics.reading.decoding import NotTextError


def office_kind(members: list[Member]) -> str | None:
    """Which kind of office file a zip is, if it is one: Word, Excel or ODS."""
    parts = {member.name: member for member in members}
    folders = {name.partition("/")[0] for name in parts}
    if "[Content_Types].xml" in parts and folders & {"word", "xl"}:
        return "Excel" if "xl" in folders else "Word"
    is_open_document = {"mimetype", "content.xml"} <= parts.keys()
    if is_open_document and b"spreadsheet" in parts["mimetype"].read():
        return "ODS"
    if is_open_document or "[Content_Types].xml" in parts:
        raise NotTextError("This is a PowerPoint or OpenDocument file. Save it as Word or PDF.")
    return None
