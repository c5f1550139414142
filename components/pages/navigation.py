"""The pages, in the order of the header."""

from wordbasket.components.pages import data, groups, network, phrases, rules

PAGES = (data.PAGE, rules.PAGE, network.PAGE, groups.PAGE, phrases.PAGE)
