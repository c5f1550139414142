"""The one settings object that the dashboard, the command line and the API share.

A setting is declared once, in its section, and is addressed by a path such as
`mining.support`. Nothing here imports numpy, so that `--help` stays quick.
"""

from wordbasket.analytics.settings.groups import ClassifierSettings, Keyness, Scoring
from wordbasket.analytics.settings.held import Held
from wordbasket.analytics.settings.network import NetworkSettings, PairSettings
from wordbasket.analytics.settings.output import Arrangement, Columns, Display, Figure, Report
from wordbasket.analytics.settings.phrases import Follows, Generation, Ngrams, Prediction
from wordbasket.analytics.settings.reading import Grouping, Reading, Rows
from wordbasket.analytics.settings.rules import Average, Findings, Itemsets, Mining, Outcome, Rules
from wordbasket.analytics.settings.section import SettingsSection
from wordbasket.analytics.settings.themes import Drivers, Items, Scores, Themes, ThemeTable
from wordbasket.analytics.settings.trends import Contrast, TrendLines, Trends
from wordbasket.analytics.settings.words import Words

# Each setting that names a column, with the one that cuts that column's values into ranges.
CUTS = {"grouping.group": "grouping.group_cuts", "outcome.outcome": "outcome.outcome_cuts"}


class Settings(SettingsSection, frozen=True):
    reading: Reading = Reading()
    rows: Rows = Rows()
    grouping: Grouping = Grouping()
    words: Words = Words()
    scores: Scores = Scores()
    themes: Themes = Themes()
    items: Items = Items()
    mining: Mining = Mining()
    itemsets: Itemsets = Itemsets()
    outcome: Outcome = Outcome()
    average: Average = Average()
    rules: Rules = Rules()
    findings: Findings = Findings()
    theme_table: ThemeTable = ThemeTable()
    drivers: Drivers = Drivers()
    trends: Trends = Trends()
    trend_lines: TrendLines = TrendLines()
    contrast: Contrast = Contrast()
    pairs: PairSettings = PairSettings()
    network: NetworkSettings = NetworkSettings()
    scoring: Scoring = Scoring()
    keyness: Keyness = Keyness()
    classifier: ClassifierSettings = ClassifierSettings()
    ngrams: Ngrams = Ngrams()
    follows: Follows = Follows()
    prediction: Prediction = Prediction()
    generation: Generation = Generation()
    arrangement: Arrangement = Arrangement()
    columns: Columns = Columns()
    figure: Figure = Figure()
    report: Report = Report()
    display: Display = Display()
    held: Held = Held()
