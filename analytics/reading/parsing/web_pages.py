"""Parse a web page into paragraphs."""

import re
from typing import Any

_HTML_SKIPPED = (
    "script, style, noscript, template, svg, iframe, nav, button, select, rt, rp, [hidden], "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], [role=menu], "
    "[style*='display:none'], [style*='display: none']"
)
_HTML_CONTENT = "main, article, section, blockquote, [role=main]"
_HTML_BLOCKS = (
    "address, article, aside, blockquote, caption, center, dd, details, div, dl, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, ol, "
    "p, pre, section, summary, table, td, th, ul"
)
_MENU_LINKS = 3
_PARAGRAPH, _LINE = "\u2029", "\u2028"


def html_paragraphs(page: str) -> list[str]:
    """The text of each block of a page, without scripts, styles, navigation or hidden parts."""
    from selectolax.lexbor import LexborHTMLParser, LexborNode

    def is_menu(block: LexborNode) -> bool:
        links = block.css("a[href]")
        if len(links) < _MENU_LINKS:
            return False
        return _letters(block.text()) == sum(_letters(link.text()) for link in links)

    body = LexborHTMLParser(page).body
    if body is None:
        return []
    content_parts = set(body.css(f":is({_HTML_CONTENT}) :is(header, footer, aside)"))
    skipped = {*body.css(_HTML_SKIPPED), *(set(body.css("aside")) - content_parts)}
    for node in [*skipped, *filter(is_menu, body.css("ul, ol, div:not(:has(div, p))"))]:
        if node.tag != "body":
            node.decompose(recursive=False)
    for nodes in (body.css("header"), body.css("footer")[::-1]):
        outer = [node for node in nodes if node not in content_parts]
        # The outermost is the page's own, unless it is one of a series, as those of reviews are.
        if outer and _tag_path(outer[0]) not in map(_tag_path, outer[1:]):
            outer[0].decompose(recursive=False)
    for node in body.css("br"):
        node.insert_after(_LINE)
    for node in body.css("pre"):
        node.insert_before(_PARAGRAPH + node.text().replace("\n", _LINE) + _PARAGRAPH)
        node.decompose(recursive=False)
    for node in body.css(_HTML_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    text = re.sub(r"[ \t\n]+", " ", body.text())
    blocks = re.split(rf"{_PARAGRAPH}|{_LINE}\s*{_LINE}", text)
    return [re.sub(f" ?{_LINE} ?", "\n", each) for each in map(str.strip, blocks) if each]


def _tag_path(node: Any) -> list[str]:
    """A node's first class, and the tags of the blocks around it."""
    place = (node.attributes.get("class") or "").split()[:1]
    while (node := node.parent) is not None:
        place.append(node.tag)
    return place


def _letters(text: str) -> int:
    return sum(map(len, re.findall(r"\w+", text)))
