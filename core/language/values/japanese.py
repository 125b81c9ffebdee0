"""Numbers, lengths, clock times and days in Japanese."""

from core.language.engine.parser import Table, same
from core.language.values import days
from core.language.values.clocks import NOON, Clock
from core.language.values.days import LAST, TODAY, TOMORROW, WEEKEND, Day, weekday_run

TABLE: Table = {
    "KANJI_DIGIT": {digit: n for n, digit in enumerate("一二三四五六七八九", 1)},
    "JA_NUMBER": {
        "INTEGER|KANJI_DIGIT": same,
        "[KANJI_DIGIT] 十 [KANJI_DIGIT]": lambda tens, ones: 10 * (tens or 1) + (ones or 0),
    },
    "JA_LENGTH": {
        "JA_NUMBER 分 [間]": same,
        "(DECIMAL|JA_NUMBER) 時間 [JA_NUMBER 分]": lambda hours, minutes: round(60 * hours) + (minutes or 0),
        "JA_NUMBER 時間半": lambda hours: 60 * hours + 30,
        "半時間": 30,
    },
    "JA_UNIT": {"時間": 60, "分": 1},
    "JA_PART": {"午前 [中]|朝": "morning", "午後|昼過ぎ": "afternoon", "夕方|晩|夜": "evening"},
    "JA_HALF": {"午前|朝|早朝|am": "am", "午後|夕方|昼|お昼|pm": "pm", "夜|晩|深夜|夜中": "night"},
    "JA_BARE_HOUR": {"[JA_HALF] JA_NUMBER": lambda half, hour: Clock(hour).within(half)},
    "JA_FACE": {
        "COLON_CLOCK": same,
        "JA_NUMBER 時 !間 [~ JA_NUMBER 分]": lambda hour, minute: Clock(hour, minute or 0),
        "JA_NUMBER 時半": lambda hour: Clock(hour, 30),
    },
    "JA_CLOCK": {"[JA_HALF [の]] JA_FACE": lambda half, clock: clock.within(half), "正午": NOON},
    "JA_WEEKDAY_SIGN": {sign: n for n, sign in enumerate("月火水木金土日")},
    "JA_WEEKDAY": {"JA_WEEKDAY_SIGN 曜 [日]": same},
    "JA_ONE_WEEKDAY": {"JA_WEEKDAY": same, "JA_WEEKDAY_SIGN !(曜|泳|報|記|本|やり|産|額|魚|末|程|付|次|用)": same},
    "JA_FURTHER_WEEKDAY": {"[と|,|・|/|や] JA_ONE_WEEKDAY": same},
    "JA_WEEKDAYS": {
        "JA_ONE_WEEKDAY (から|<dash>) JA_ONE_WEEKDAY [まで]": weekday_run,
        "JA_ONE_WEEKDAY [JA_FURTHER_WEEKDAY+]": lambda first, more: (first, *(more or ())),
        "週末": WEEKEND,
    },
    "JA_WEEK": {"今週": 0, "来週": 1, "再来週": 2},
    "JA_MONTH": {"今月": 0, "来月": 1, "再来月": 2},
    "JA_DATE": {
        "[YEAR 年] JA_NUMBER 月 JA_NUMBER 日": lambda year, month, number: Day(year=year, month=month, number=number),
        "INTEGER ~ / ~ INTEGER &(<kanji>|<kana>|`(`)": lambda m, n: Day(month=m, number=n) if m <= 12 else None,
        "&YEAR WRITTEN_DATE": same,
        "JA_MONTH [の] JA_NUMBER 日": lambda months, number: Day(months=months, number=number),
        "INTEGER 日 !(間|後|分|おき|ごと|以内|中|に [JA_NUMBER] 回|JA_NUMBER (回|分|時間))": (
            lambda number: Day(number=number)
        ),
    },
    "JA_DAY_COUNT": {"JA_NUMBER 日": same, "JA_NUMBER 週間": lambda count: 7 * count},
    "JA_DAY": {
        "今日|本日|きょう": TODAY,
        "明日|あした|あす": TOMORROW,
        "明後日|あさって": Day(days=2),
        "明々後日|しあさって": Day(days=3),
        "JA_DATE [`(` JA_WEEKDAY_SIGN [曜 [日]] `)`|JA_WEEKDAY]": lambda day, _: day,
        "[今度の|次の] JA_WEEKDAY": lambda weekday: Day(weekday=weekday),
        "JA_WEEK [の] JA_WEEKDAY": lambda weeks, weekday: Day(weekday=weekday, weeks=weeks),
        "JA_DAY_COUNT 後": lambda count: Day(days=count),
        "JA_NUMBER (か|ヶ|カ|ケ) 月後": lambda count: Day(months=count),
    },
    "JA_STRETCH": {
        "JA_WEEK": days.week,
        "[今] 週末": days.weekend(0),
        "来週末": days.weekend(1),
        "JA_MONTH": days.month,
    },
    "JA_LAST_DAY": {
        "JA_DAY": same,
        "[今] 月末": Day(months=0, number=LAST),
        "来月末": Day(months=1, number=LAST),
        "JA_NUMBER 月末": lambda month: Day(month=month, number=LAST),
        "JA_STRETCH": lambda stretch: stretch.last,
    },
}
