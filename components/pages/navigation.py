"""The pages, in the order of the header."""

from wordbasket.components.pages import data, groups, network, phrases, rules, themes, trends

PAGES = (data.PAGE, rules.PAGE, themes.PAGE, trends.PAGE, network.PAGE, groups.PAGE, phrases.PAGE)
