"""Numbers, lengths, clock times and days in Korean."""

from core.language.engine.parser import Table, same
from core.language.values import days
from core.language.values.clocks import MIDNIGHT, NOON, Clock
from core.language.values.days import LAST, TODAY, TOMORROW, WEEKEND, Day, weekday_run

_NATIVE = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두"

TABLE: Table = {
    "KO_DIGIT": {digit: n for n, digit in enumerate("일이삼사오육칠팔구", 1)},
    "KO_NUMBER": {
        "INTEGER": same,
        "[KO_DIGIT ~] 십 [~ KO_DIGIT]": lambda tens, ones: 10 * (tens or 1) + (ones or 0),
        "오": 5,
    },
    "KO_COUNT": {"INTEGER": same, **{word: n for n, word in enumerate(_NATIVE.split(), 1)}},
    "KO_LENGTH": {
        "KO_NUMBER 분": same,
        "(DECIMAL|KO_COUNT) 시간 [KO_NUMBER 분]": lambda hours, minutes: round(60 * hours) + (minutes or 0),
        "KO_COUNT 시간 반": lambda hours: 60 * hours + 30,
        "반 시간": 30,
    },
    "KO_UNIT": {"시간": 60, "분": 1},
    "KO_PART": {"오전|아침": "morning", "오후|낮": "afternoon", "저녁": "evening", "밤": "night"},
    "KO_HALF": {"오전|아침|새벽": "am", "오후|저녁|낮": "pm", "밤": "night"},
    "KO_BARE_HOUR": {"[KO_HALF] INTEGER": lambda half, hour: Clock(hour).within(half)},
    "KO_FACE": {
        "COLON_CLOCK": same,
        "KO_COUNT 시 !(~ 간) [KO_NUMBER 분 !(동안|간|정도|씩)]": lambda hour, minute: Clock(hour, minute or 0),
        "KO_COUNT 시 반 !(~ (려|상|찬|납))": lambda hour: Clock(hour, 30),
    },
    "KO_CLOCK": {"[KO_HALF] KO_FACE": lambda half, clock: clock.within(half), "정오": NOON, "자정": MIDNIGHT},
    "ko_and": ",|/|·|・|과|와|이랑|하고|및",
    "KO_WEEKDAY_SIGN": {sign: n for n, sign in enumerate("월화수목금토일")},
    "KO_WEEKDAY": {"KO_WEEKDAY_SIGN ~ (요일|욜)": same},
    "KO_ONE_WEEKDAY": {"KO_WEEKDAY | KO_WEEKDAY_SIGN !(~ (요일|욜))": same},
    "KO_FURTHER_WEEKDAY": {"[<ko_and>] KO_ONE_WEEKDAY": same},
    "KO_WEEKDAYS": {
        "KO_ONE_WEEKDAY (부터|에서|<dash>) KO_ONE_WEEKDAY [까지]": weekday_run,
        "!(수금|수목 원|일일|금일|금수|토목|일수|월일) KO_ONE_WEEKDAY [KO_FURTHER_WEEKDAY+]": (
            lambda first, more: (first, *(more or ()))
        ),
        "주말": WEEKEND,
    },
    "KO_WEEK": {"이번 주|금주": 0, "다음 주|담주|차주": 1, "다다음 주": 2},
    "KO_MONTH": {"이번 달|이달": 0, "다음 달|담달": 1},
    "KO_DATE": {
        "[YEAR 년] INTEGER 월 INTEGER 일": lambda year, month, number: Day(year=year, month=month, number=number),
        "INTEGER ~ / ~ INTEGER &(<hangul>|`(`)": lambda m, n: Day(month=m, number=n) if m <= 12 else None,
        "&YEAR WRITTEN_DATE": same,
        "KO_MONTH INTEGER 일": lambda months, number: Day(months=months, number=number),
        "INTEGER ~ 일 !(간|동안|후|뒤|차|마다|치|안에|내로)": lambda number: Day(number=number),
    },
    "KO_DAY_COUNT": {
        "INTEGER 일": same,
        "(KO_COUNT|KO_DIGIT) 주 [일]": lambda count: 7 * count,
        **{"하루": 1, "이틀": 2, "사흘": 3, "나흘": 4, "열흘": 10, "보름": 15},
    },
    "KO_DAY": {
        "오늘|금일": TODAY,
        "내일|낼": TOMORROW,
        "[내일] 모레": Day(days=2),
        "글피": Day(days=3),
        "KO_DATE [`(` KO_WEEKDAY_SIGN [요일] `)`|KO_WEEKDAY]": lambda day, _: day,
        "[이번|오는] KO_WEEKDAY": lambda weekday: Day(weekday=weekday),
        "다음 KO_WEEKDAY": lambda weekday: Day(weekday=weekday, weeks=1),
        "KO_WEEK KO_WEEKDAY": lambda weeks, weekday: Day(weekday=weekday, weeks=weeks),
        "KO_DAY_COUNT (후|뒤)": lambda count: Day(days=count),
        "KO_COUNT (달|개월) (후|뒤)": lambda count: Day(months=count),
    },
    "KO_STRETCH": {
        "KO_WEEK": days.week,
        "[이번 [주]] 주말": days.weekend(0),
        "다음 [주] 주말": days.weekend(1),
        "KO_MONTH": days.month,
    },
    "KO_LAST_DAY": {
        "KO_DAY": same,
        "월말": Day(months=0, number=LAST),
        "KO_MONTH 말 [일]": lambda months: Day(months=months, number=LAST),
        "INTEGER 월 말 [일]": lambda month: Day(month=month, number=LAST),
        "KO_STRETCH": lambda stretch: stretch.last,
    },
    "KO_NTH": {"첫 (째|번째)": 1, "둘째": 2, "셋째": 3, "넷째": 4, "KO_COUNT 번째": same},
}
