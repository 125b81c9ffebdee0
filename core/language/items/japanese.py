"""The Japanese phrases of an item."""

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
from core.language.values.days import LAST, TODAY, WEEKEND, WORKING_DAYS, Day, Stretch

_PHRASES = {
    "[<ja_due>] JA_LAST_DAY [の] [JA_CLOCK] <ja_by> | <ja_due> JA_LAST_DAY [の] [JA_CLOCK]": due,
    "(できれば|なるべく) JA_LAST_DAY <ja_by>": lambda day: due(day) | {"soft_due": True},
    "(JA_DAY|JA_LAST_DAY) (中|じゅう) [に]": due,
    "JA_DAY_COUNT 以内 [に]": lambda count: due(Day(days=count)),
    "JA_DAY [に|は|には|の|も] ": fact("date"),
    "(今夜|今晩) [に|は|の]": {"date": TODAY, "part_of_day": "evening"},
    "今朝 [に|は|の]": {"date": TODAY, "part_of_day": "morning"},
    "JA_STRETCH [に|は|の|のどこかで]": fact("days"),
    "JA_DAY (から|<dash>) JA_DAY [まで]": lambda first, last: {"through": Stretch(first, last)},
    "JA_DAY (から|以降) [に]": fact("earliest"),
    "JA_STRETCH (から|以降) [に]": lambda stretch: {"earliest": stretch.first},
    "JA_PART (に|は|のうちに|(イチ|一) (で|に)) | &(午前|午後|夕方) JA_PART [の]": fact("part_of_day"),
    "JA_PART [の] !(食|ご|飯|礼|会|勤|寝|休)": lambda part: {"part_of_day": part, "follows_day": True},
    "[お] 昼 [休み|ごろ|頃] に": LUNCHTIME,
    "終日|一日中": {"all_day": True},
    "JA_CLOCK (から|より|<dash>) JA_CLOCK [まで] の間 [に|で]": lambda start, end: {"window": (start, end)},
    "(JA_CLOCK|JA_BARE_HOUR) (から|より|<dash>) JA_CLOCK [まで] [に|で|の|は]": (
        lambda start, end: {"range": (start, end)}
    ),
    "JA_CLOCK (までに|前に|より前に|以前に|までには) [終わらせる|終える]": fact("not_after"),
    "JA_CLOCK まで": fact("last_clock"),
    "JA_CLOCK (以降|以後|過ぎ|すぎ|より後|の後) [に|で]": fact("not_before"),
    "JA_CLOCK [<ja_about>] [に|から|より|の|で|は|開始|`~`]": fact("start"),
    "JA_LENGTH 後に": fact("in_minutes"),
    "[約|だいたい|大体|所要時間 [は|:]] JA_LENGTH [<ja_about>] [だけ] [の|で|かかる|かけて|は]": exactly,
    "JA_LENGTH (から|<dash>) JA_LENGTH [<ja_about>]": between,
    "DECIMAL <dash> DECIMAL JA_UNIT [<ja_about>]": (
        lambda least, most, unit: between(round(least * unit), round(most * unit))
    ),
    "JA_LENGTH 以上 [は] | (最低|少なくとも) [でも] JA_LENGTH [以上] [は]": fact("min_minutes"),
    "JA_LENGTH (以内|以下|まで|未満) [で|に] | (最大|最長|長くても|多くても) [で] JA_LENGTH [まで]": (
        fact("max_minutes")
    ),
    "JA_LENGTH ずつ [に分けて]": fact("chunk_minutes"),
    "(毎日|まいにち) [の]": DAILY,
    "毎朝 [の]": DAILY | {"part_of_day": "morning"},
    "(毎晩|毎夜|毎夕) [の]": DAILY | {"part_of_day": "evening"},
    "(平日|毎平日) [は|に|の] [毎日]": on_weekdays(WORKING_DAYS),
    "平日 [は|の] 毎朝": on_weekdays(WORKING_DAYS) | {"part_of_day": "morning"},
    "[毎] (朝晩|朝夕|朝と (夜|晩)) [に|の]": in_parts("morning", "evening"),
    "(1|一) 日 [に] JA_NUMBER 回": times_a_day,
    "(と|,) JA_CLOCK [に|から]": lambda clock: {"again": ({"start": clock},), "follows_clock": True},
    "毎週末 [に|は] | 週末は": on_weekdays(WEEKEND),
    "毎 (週 [の]|&JA_WEEKDAY) JA_WEEKDAYS [に|は|の]": on_weekdays,
    "JA_WEEKDAYS [に|は|の]": lambda numbers: on_weekdays(numbers) if len(set(numbers)) > 1 else None,
    "JA_WEEKDAYS (以外|を除く|を除いて|を除き) [は|の|に]": except_on,
    "(週|毎週|1週間|一週間) [に] JA_NUMBER (回|日|度) [は|の]": fact("times_per_week"),
    "週 JA_NUMBER (で|<edge>|!~)": fact("times_per_week"),
    "毎週": every("week"),
    "隔週 [で|の] [JA_WEEKDAYS [に]]": lambda numbers: every("week", 2) | (on_weekdays(numbers) if numbers else {}),
    "(1日おき|一日おき|隔日) [に|で]": every("day", 2),
    "JA_NUMBER 日 <ja_each>": lambda count: every("day", count),
    "毎月 [の] 第 JA_NUMBER JA_WEEKDAY [に|は|の]": monthly_on,
    "JA_NUMBER 週間 <ja_each>": lambda count: every("week", count),
    "JA_NUMBER (か|ヶ|カ|ケ) 月 <ja_each>": lambda count: every("month", count),
    "毎月末 [に]": every("month") | {"date": Day(number=LAST)},
    "毎月 | 月 [に] (1|一) (回|度)": every("month"),
    "毎年": every("year"),
    """(大至急|至急|緊急|急ぎ|最優先|なるはや|優先度 [は|:] (高|高い|高め)|高優先度|[とても|超] 重要)
    [で|の|な|です]""": HIGH,
    """優先度 [は|:] (低|低い|低め) [で] | 低優先度 | 急ぎ (ではない|じゃない|でない) [けど|が] | 急がない
    [けど|が]""": LOW,
    """(時間|余裕|暇) (が|の) (あれば|あったら|ある時|あるとき) [に] | 暇な (時|とき) [に] | いつか |
    いつでもいい [ので|から]""": LOW,
    """の (後|あと|直後) [に|で|は] | 後 (に|で|は|&<edge>|!~|&<digits>) | [が] (終わったら|終わってから|済んだら) |
    を (終えたら|終えてから)""": {"link_back": "after"},
    "の (前|まえ|直前) [に|までに|は] | 前 (に|までに|&<edge>|!~|&<digits>) | までに": {"link_back": "before"},
    "(カレンダー|予定|スケジュール|リスト) に &(入れ|いれ|追加|登録)": FILLER,
    """最後|名前|駅前|事前|以前|今後|一時 (停止|保存|帰国|預かり)|十分 (に|な)|明日香|重要 (書類|事項)|
    緊急 (連絡|地震)|日曜大工|1日分""": TITLE_WORDS,
    "第 JA_NUMBER | JA_NUMBER (時間目|日目|月号|月分|分の JA_NUMBER)": TITLE_WORDS,
}

TABLE: Table = {
    "PHRASE": _PHRASES,
    "ja_about": "ごろ|頃|くらい|ぐらい|ほど|程度",
    "ja_each": "(ごと|に (1|一) (回|度)) [に|は]",
    "ja_due": "(締め切り|締切|〆切|期限|納期) [は|:]",
    "ja_by": "まで [に|には|の] | [が] (締め切り|締切|〆切|期限) [の|で]",
    "closing": """[の予定|予定] [を] (入れ|いれ|追加し|登録し|設定し|予定し|確保し|リマインドし)
        (て|といて|ておいて|たい) [<ja_please>] | んだけど | んです [が|けど] | を 予約して (ある|います|る) |
        [の] [を] 忘れない [で|ように] |
        [を] (しないと|しなければ|やらないと|やらなきゃ) [いけない|ならない] | [を] (教えて|知らせて) [<ja_please>] |
        [を] (追加|登録) | [を] お願い [します] |
        (が (あります|ある|入った|入りました|決まった|入ってる|入っています)|あり [ます]) | です | の予定 |
        [を] (したい|します|やりたい|しなきゃ) | を (する|やる)""",
    "ja_please": "ください|下さい|ほしい|くれる|ね",
    "before_gap": "を|は|が|に|で",
    "after_gap": "を",
    "link_back_end": "<edge>|は",
    "occasion": "誕生日|記念日|休暇|有給|出張|旅行|結婚式|休み",
    "observance": "誕生日|記念日",
    "meeting": "会議|ミーティング|打ち合わせ|面接|授業",
    "HINT": {"朝|起床|起きる": "am", "夕食|夕飯|晩ご飯|晩御飯|飲み会|ディナー|ランチ|映画|昼": "pm"},
}
