"""The Korean phrases of an item."""

from core.language.engine.parser import Table
from core.language.items.facts import (
    DAILY,
    FILLER,
    HIGH,
    LOW,
    LUNCHTIME,
    TITLE_WORDS,
    between,
    due,
    every,
    exactly,
    except_on,
    fact,
    in_parts,
    monthly_on,
    on_weekdays,
    times_a_day,
)
from core.language.values.days import WEEKEND, WORKING_DAYS, Day, Stretch

_PHRASES = {
    "[<ko_due>] KO_LAST_DAY [KO_CLOCK] <ko_by> | <ko_due> KO_LAST_DAY [KO_CLOCK]": due,
    "KO_LAST_DAY (안에|안으로|중에|중으로|내로|내에|중)": due,
    "KO_DAY [<ko_on>]": fact("date"),
    "KO_STRETCH [<ko_on>]": fact("days"),
    "KO_DAY (부터|<dash>) KO_DAY [까지]": lambda first, last: {"through": Stretch(first, last)},
    "KO_DAY (부터|이후 [에])": fact("earliest"),
    "KO_STRETCH 부터": lambda stretch: {"earliest": stretch.first},
    "KO_PART [중] (에|에는) | &(오전|오후) KO_PART": fact("part_of_day"),
    "KO_PART !(식사|먹|약속|후|전|밥|준비|회식|$)": lambda part: {"part_of_day": part, "follows_day": True},
    "점심 (때|시간) [에]": LUNCHTIME,
    "KO_DAY_COUNT (안에|이내 [에]|내로|내에)": lambda count: due(Day(days=count)),
    "[매일] 아침 [,] 저녁 (으로|마다)": in_parts("morning", "evening"),
    "하루 [에] KO_COUNT (번|회) [씩]": times_a_day,
    "(와|랑|하고|,) KO_CLOCK [에]": lambda clock: {"again": ({"start": clock},), "follows_clock": True},
    "[하루] 종일": {"all_day": True},
    "KO_CLOCK (부터|에서|와|<dash>) KO_CLOCK 사이 [에]": lambda start, end: {"window": (start, end)},
    "(KO_CLOCK|KO_BARE_HOUR) (부터|에서|<dash>) KO_CLOCK [까지] [에]": lambda start, end: {"range": (start, end)},
    "KO_CLOCK (전|이전) [에|까지]": fact("not_after"),
    "KO_CLOCK 까지 [는]": fact("last_clock"),
    "KO_CLOCK (이후|후|넘어서|지나서) [에|로]": fact("not_before"),
    "KO_CLOCK [쯤|경|정각] [<ko_on>|부터|로|으로]": fact("start"),
    "KO_LENGTH (후|뒤) [에]": fact("in_minutes"),
    "[약|대략] KO_LENGTH [정도|쯤|가량] [동안|간|씩|만|짜리|걸림|걸려|소요]": exactly,
    "KO_LENGTH (에서|<dash>) KO_LENGTH [정도]": between,
    "DECIMAL <dash> DECIMAL KO_UNIT [정도]": lambda least, most, unit: between(round(least * unit), round(most * unit)),
    "KO_LENGTH 이상 | (최소|최소한|적어도) KO_LENGTH [이상|은]": fact("min_minutes"),
    "KO_LENGTH (이내|이하|안에|미만|내) [로|에|으로] | (최대|길어도|길어야) KO_LENGTH [까지]": fact("max_minutes"),
    "KO_LENGTH 씩 (나눠서|나누어|쪼개서)": fact("chunk_minutes"),
    "매일 [매일]|날마다|맨날": DAILY,
    "KO_PART 마다": lambda part: DAILY | {"part_of_day": part},
    "[매주|매] (평일|주중) [마다|<ko_on>] [매일]": on_weekdays(WORKING_DAYS),
    "(매주|매) KO_WEEKDAYS [마다|<ko_on>] | KO_WEEKDAYS 마다": on_weekdays,
    "KO_WEEKDAYS [<ko_on>]": (
        lambda numbers: on_weekdays(numbers) if len(set(numbers)) > 1 and numbers != WEEKEND else None
    ),
    "토일 [<ko_on>] | 토요일 [<ko_and>] 일요일 [<ko_on>]": on_weekdays(WEEKEND),
    "KO_WEEKDAYS [은|는|만|을] (빼고|제외 [하고]|말고)": except_on,
    "(주|매주|일주일|한 주|1주일) [에] KO_COUNT (회|번|일) [씩]": fact("times_per_week"),
    "매주": every("week"),
    "격주 [로] [KO_WEEKDAYS [에|마다]]": lambda numbers: every("week", 2) | (on_weekdays(numbers) if numbers else {}),
    "격일 [로]|이틀 (마다|에 한 번)": every("day", 2),
    "INTEGER 일 <ko_each>": lambda count: every("day", count),
    "(INTEGER|KO_DIGIT) 주 <ko_each>": lambda count: every("week", count),
    "KO_COUNT (달|개월) <ko_each>": lambda count: every("month", count),
    "(매달|매월) KO_NTH [주] KO_WEEKDAY [에|마다]": monthly_on,
    "매달|매월|한 달에 한 번": every("month"),
    "매년": every("year"),
    """[아주|매우|정말] (급함|급해 [요]|급한|급히|급하게|긴급|시급|중요 [함|해|한]|최우선 [으로]) |
    우선순위 [:] (높음|높게|상)""": HIGH,
    """우선순위 [:] (낮음|낮게|하) | 낮은 우선순위 | 안 (급함|급해|급한|중요함) | 급하지 (않음|않아|않은) | 언젠가 |
    나중에""": LOW,
    "(시간|여유) (되면|나면|있으면|날 때|있을 때|될 때)": LOW,
    """(후|이후|뒤|다음|직후) [에] | (끝나고|끝나면|끝내고|마치고|먹고|하고 나서) [나서] |
    (끝난|먹은|한|마친) (후|뒤|다음) [에]""": {"link_back": "after"},
    "[하기|시작|먹기] (전|이전|직전) [에|까지]": {"link_back": "before"},
    "(캘린더|달력|일정|목록) 에 &(넣|추가|등록) | 좀 | 꼭 | 잊지 말고": FILLER,
    "INTEGER (분기|시즌|일차|주차|월호|분반) | 다음 !(주|달|에) <hangul>": TITLE_WORDS,
}

TABLE: Table = {
    "PHRASE": _PHRASES,
    "ko_on": "에|에는|은|는|엔|날",
    "ko_each": "마다|에 (한|1) 번 [씩]",
    "ko_due": "(마감 [일]|기한) [은|:]",
    "ko_by": "[전] 까지 [는] | 마감",
    "closing": """[~ (을|를)] [일정] (넣어|잡아|추가해|등록해|알려|만들어|예약해) [줘|주세요|줄래|줘요|놔|둬] |
        [일정] (추가|등록) | [~ (이|가)] ((있어|잡혔어|생겼어) [요]|있음|있습니다) |
        [~ (을|를)] (해야 (해|돼|함|해요|한다)|하고 싶어 [요]|할래|할 거야) | 부탁해 [요] | !~ 하기""",
    "before_gap": "~ (을|를)",
    "occasion": "생일|생신|기념일|휴가|연차|출장|여행|결혼식",
    "observance": "생일|생신|기념일",
    "meeting": "회의|미팅|면접|수업",
    "HINT": {"아침|기상": "am", "저녁|회식|술|점심|영화": "pm"},
}
