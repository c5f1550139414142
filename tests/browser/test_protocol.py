"""The scripts are checked against declarations, so those must match the server's types."""

from typings.generate import COMMAND, TARGET, declarations
from wordbasket.analytics.settings import Settings
from wordbasket.analytics.settings.options import options
from wordbasket.components.widgets.controls import SLIDERS


def test_the_declarations_are_current():
    assert TARGET.read_text() == declarations(), f"Run `{COMMAND}`, then `npm run check`."


def test_a_new_setting_needs_no_new_declarations():
    assert "type Settings = object;" in declarations()


def test_each_slider_is_a_setting_between_minus_one_and_one():
    for slider in SLIDERS:
        assert options(Settings)[slider.path].limits in ((0, 1), (-1, 1))
