import datetime as dt
import plistlib

import pytest

from core.language.items.reader import read
from core.language.values import locale
from core.language.values.locale import date_order


@pytest.fixture(autouse=True)
def bare_linux(monkeypatch):
    for name in ("LC_ALL", "LC_TIME", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    locale._system_order.cache_clear()
    yield
    locale._system_order.cache_clear()


@pytest.mark.parametrize(
    ("variables", "order"),
    [
        ({}, None),
        ({"LANG": "C.UTF-8"}, None),
        ({"LANG": "en_GB.UTF-8", "LC_ALL": "POSIX"}, None),
        ({"LANG": "en_GB.UTF-8", "LC_ALL": ""}, "dmy"),
        ({"LANG": "en_US.UTF-8"}, "mdy"),
        ({"LANG": "en_US.UTF-8", "LC_TIME": "de_DE@euro"}, "dmy"),
        ({"LC_TIME": "en_GB", "LC_ALL": "ko_KR.eucKR"}, "ymd"),
        ({"LANG": "ja"}, "ymd"),
        ({"LANG": "zh-Hant_HK"}, "dmy"),
    ],
)
def test_the_environment_names_the_locale(monkeypatch, variables, order):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert date_order() == order


@pytest.mark.parametrize(
    ("chosen", "order"),
    [
        ({"AppleLocale": "en_GB"}, "dmy"),
        ({"AppleLocale": "en_US@rg=dezzzz"}, "dmy"),
        ({"AppleLocale": "en_US", "AppleICUDateFormatStrings": {"1": "y-MM-dd"}}, "ymd"),
        ({}, "mdy"),
    ],
)
def test_the_setting_of_macos_outranks_the_terminals_language(monkeypatch, tmp_path, chosen, order):
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(plistlib.dumps(chosen))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    assert date_order() == order


@pytest.mark.parametrize(
    ("name", "written", "day"),
    [
        ("en_GB", "4/5/2027", "2027-05-04"),
        ("en_GB", "4/5", "2027-05-04"),
        ("en_GB", "3/25", "2027-03-25"),
        ("en_US", "5/4", "2027-05-04"),
        ("en_US", "25/3", "2027-03-25"),
        ("en_US", "4.5.", "2027-05-04"),
        ("ko_KR", "4.5.", "2027-04-05"),
        ("C", "4/5", "2027-04-05"),
        ("C", "5/4", "2027-04-05"),
    ],
)
def test_the_line_follows_the_locale(monkeypatch, name, written, day):
    monkeypatch.setenv("LANG", name)
    assert str(read(f"tax return by {written}", dt.datetime(2027, 3, 8, 7, tzinfo=dt.UTC)).item.due) == day
