"""The Japanese table of requests."""

from core.language.engine.parser import Table, same
from core.language.items.facts import fact
from core.language.requests import meanings
from core.language.requests import values as v
from core.language.requests.pieces import (
    Here,
    Timing,
    buffer,
    clear,
    end_day,
    good_starts,
    move,
    move_everything,
    stop_work,
    thing,
)

_QUESTIONS = {
    "(次|つぎ|今|今日) [は|に] [何|なに] [を] [(す|し|や) [<hiragana>]] | 次の予定 [は] [何]": (v.Question("next")),
    "[<anything>] (間に合う|間に合い|間に合いそう|締め切り [は] 大丈夫) [ます]": v.Question("deadlines"),
    "[JA_DAYS] (何|なに|どれ) (を|か|が|なら) (削れる|減らせる|やめられる|諦め|削れば|後回しに) [<anything>]": (
        lambda days: v.Question("drop", days)
    ),
    """JA_DAYS (予定|スケジュール) [は|を] [何|どう|どうなってる|教えて|見せて] | JA_DAYS [って] [JA_PART [は|に]|
    JA_CLOCK [は|に]] (何|なに) [が|か] (ある|あります|あった|入って (る|います))""": lambda days, *_: v.Question(
        "agenda", days
    ),
    "[JA_DAYS] (空き時間|[いつ [が]|何時 (から|が|なら)|どこが] (空いて|暇)) [<anything>]": lambda days: v.Question(
        "free", days
    ),
    """(なぜ|なんで|どうして) JA_THING (は|が) [<anything>] | JA_THING (は|が) (なぜ|なんで|どうして)
    [<anything>]""": v.Why,
    "JA_THING は (いつ|何時) [から]": v.When,
}

_DAYS = {
    "[今の|さっきの] [を|は] (元に戻 (して|す)|戻して|取り消 (して|し)|アンドゥ)": v.Undo(),
    "やり直し [て]": v.Undo(redo=True),
    """[<ja_cause>] [JA_LENGTH [<ja_about>]] (遅れ (て|ている|てる|ています|てます|そう|ます|
    る)|遅刻 [<hiragana>]|押して (る|いる|ます))""": v.Late,
    "HERE [JA_DAYS] JA_CLOCK (までに|には|で|に) [全部|一日を|仕事を] (終わ|終え|切り上げ) <hiragana>": (
        lambda here, days, clock: end_day(here, clock, days and Timing(days))
    ),
    """HERE TIMING [仕事 [は|を]] (休み|休む|休みます|休暇|有給) [<ja_make>] |
    HERE TIMING 仕事 [は|を] (入れないで|なし [<ja_make>])""": stop_work,
    """HERE TIMING [予定 [は|を]] [全部|すべて] (空けて [おいて]|空けといて|[何も] 入れないで|
    クリア [して]|なし <ja_make>) | HERE TIMING [予定 [は|を]] (全部|すべて) キャンセル [して]""": clear,
    """HERE [TIMING] (体調 [が] (悪い|不良)|具合が悪い|風邪 [を] [ひ|引] <hiragana>|熱がある) [(ので|から) [,]
    [予定 [は|を]] [全部] (キャンセル [して]|休みます)]""": clear,
    """JA_DAYS_OR_TODAY [少し|ちょっと|もう少し] (軽め|軽く|ゆるめ|ゆるく|ゆったり|楽|ゆっくり|のんびり|余裕|
    控えめ) [<anything>] |
    JA_DAYS_OR_TODAY [もう] [とても|すごく|ちょっと] (疲れ|しんど|だる|きつ|寝不足) [<hiragana>]""": v.Lighten,
    "[JA_DAYS] ((食事|ご飯) [の] (時間|休憩)|[お] 昼休み) [を|も] <ja_add>": v.Meals,
    "JA_DAYS [予定|計画|スケジュール] [を] (立てて|組んで|作って|計画して|組み直して)": v.Replan,
    "(予定|タスク) の間 [に|を|は] JA_LENGTH [ずつ] [の] [休憩 [を]] <ja_leave>": v.SetGap,
    "(会議|ミーティング) の JA_SIDES [に|は|を] JA_LENGTH [ずつ] <ja_leave>": lambda sides, minutes: buffer(
        minutes, sides
    ),
    "JA_THING の JA_SIDES [に|は|を] [移動時間 [を]] JA_LENGTH [ずつ] <ja_leave>": (
        lambda target, sides, minutes: buffer(minutes, sides, target)
    ),
    "[私は] JA_PART (が|は|の方が|のほうが|に) [一番|いちばん] (集中でき|頭が|はかど|捗) <anything>": (
        lambda part: v.Prefer("focus", good_starts(part))
    ),
    "もっと NAME [を] したい": v.MoreOf,
}

_ITEMS = {
    "[TIMING] [予定|タスク] [を|は] (全部|すべて|残り [は|を]) TIMING [に|へ] (<ja_change>|<ja_move>)": move_everything,
    "JA_THING <ja_object> [少し|ちょっと|もう少し] (短く|短め に) <ja_change>": meanings.SHORTEN,
    "JA_THING <ja_object> [少し|ちょっと|もう少し] (長く|長め に) <ja_change>": meanings.LENGTHEN,
    "JA_THING <ja_object> [少し|ちょっと|もう少し] JA_DIRECTION": meanings.MOVE_TOWARDS,
    "JA_THING と JA_THING [の順番] [を] (入れ替え|入れかえ|交換し|逆にし) <ja_end>": v.Swap,
    "JA_THING の名前を NAME に <ja_change>": meanings.RENAME,
    "JA_THING の (締め切り|締切|期限) [を|は] HERE JA_LAST_DAY (に|まで) (<ja_change>|延ばして)": (
        lambda target, here, day: v.Update(target, due=day.on(here.today))
    ),
    "JA_THING <ja_object> (最優先|優先) (<ja_make>|して|で) | JA_THING の優先度を (上げて|高く して)": meanings.RAISE,
    "JA_THING の優先度を (下げて|低く して)": meanings.LOWER,
    """JA_THING <ja_object> JA_LENGTH (早め <ja_end>|早く [<ja_change>|始め <ja_end>]|前倒し [[に] <ja_do>]|
    前に <ja_move>|繰り上げ <ja_end>)""": meanings.MOVE_EARLIER_BY,
    "JA_THING <ja_object> JA_LENGTH ((遅らせ|繰り下げ|ずら) <ja_end>|遅く [<ja_change>]|(後ろ|後) に <ja_move>)": (
        meanings.MOVE_BY
    ),
    "JA_THING <ja_object> JA_LENGTH ((延ば|伸ば|増や) <ja_end>|(延長|長く) [<ja_do>])": meanings.LENGTHEN_BY,
    "JA_THING <ja_object> JA_LENGTH ((縮め|減ら) <ja_end>|(短縮|短く) [<ja_do>])": meanings.SHORTEN_BY,
    """JA_THING <ja_object> JA_LENGTH [だけ] (に (<ja_change>|延ばして|短縮 [して]|縮めて|短く して)|で (いい [や]|十分|
    大丈夫))""": v.Resize,
    "JA_THING <ja_object> [JA_LENGTH ずつ] [JA_NUMBER (つ|回|個)] [に] (分け <ja_end>|分割 [<ja_do>])": (
        lambda target, minutes, parts: v.Split(target, parts, minutes)
    ),
    "JA_THING (<ja_object>|が) TIMING [から] [に|へ] (<ja_change>|<ja_move>|でいい|がいい)": move,
    "JA_THING <ja_object> JA_THING の (後|あと) に (<ja_change>|<ja_move>)": meanings.MOVE_AFTER,
    "JA_THING <ja_object> JA_THING の前に (<ja_change>|<ja_move>)": meanings.MOVE_BEFORE,
    "JA_THING <ja_object> JA_DAYS <ja_skip>": v.Omit,
    "&JA_STRETCH JA_DAYS JA_THING [<ja_object>] <ja_skip>": lambda days, target: v.Omit(target, days),
    "JA_THING [<ja_object>] <ja_skip>": v.Omit,
    "JA_THING [<ja_object>|が] (キャンセル|中止) [<ja_do>|<ja_make>|になった|になりました]": meanings.CANCEL,
    "JA_THING [<ja_object>] [もう] (削除 [<ja_do>]|消 <ja_end>|いらない|要らない|不要)": v.Delete,
    "JA_THING [の|<ja_object>] (固定|ロック) [を] (解除 [して]|外して)": meanings.UNLOCK,
    "JA_THING [<ja_object>] [その時間 (で|に)|そのまま] ((固定|ロック) [<ja_do>|で]|動かさないで)": v.Lock,
    "JA_THING [<ja_object>|が] [もう|さっき|今|やっと|全部] <ja_done>": v.Finish,
    "JA_THING [<ja_object>] JA_LENGTH [<ja_about>|だけ|分] (<ja_done>|進めた|進めました)": v.Progress,
    "JA_THING [<ja_object>|が] JA_SHARE [<ja_about>|まで] (<ja_done>|進んだ)": meanings.SHARE_DONE,
    "JA_THING [<ja_object>] (あと|残り) JA_LENGTH [<ja_about>] [で終わる]": meanings.MINUTES_LEFT,
}

TABLE: Table = {
    "REQUEST": _QUESTIONS | _DAYS | _ITEMS,
    "lead": "やっぱり|やっぱ|すみません [が]|ごめん|悪いけど|じゃあ|できれば|ちょっと|えっと|あと ,",
    "tail": """ください|下さい|ほしい|欲しい|くれる|くれない|くれます|くれません|もらえる|もらえます|もらえない|
        いただけます|お願い [します]|おいて|ちょうだい|です|か|かな|の|ね|よ|わ|だ|なの|っけ|んだけど|んですが""",
    "inviting": "くれ|もらえ|でき|いただ|いい|ください",
    "ja_cause": "(電車|バス|会議|前の予定) が (遅れて|長引いて|延びて)|渋滞で|寝坊して",
    "clause_word": """(たい|かな|そう|ない|っけ|ます|です|ません|ました|ください|ほしい|して|すぎ [る]|った|けど|だ|よ|
        ね|か) <finished>""",
    "hiragana": "<kana>+",
    "TIMING_PHRASE": {"JA_CLOCK (以降|から) は": fact("not_before")},
    "JA_DAYS": {"HERE (JA_DAY|JA_STRETCH) [は|の|に|だけ]": Here.days},
    "DATE": {"HERE JA_DAY": Here.date},
    "JA_DAYS_OR_TODAY": {"JA_DAYS|USUAL_DAYS": same},
    "JA_THING": {
        "それ|これ": v.Target(),
        "[DATE [の|は]] [JA_CLOCK [の|からの]] NAME": lambda day, clock, name: thing(name, day, clock),
    },
    "JA_SHARE": {"半分": 0.5, "JA_NUMBER 割": lambda tenths: tenths / 10 if 0 < tenths < 10 else None},
    "JA_SIDES": {"前後": (True, True), "前": (True, False), "後|間": (False, True)},
    "JA_DIRECTION": {"早めて|早く して": "earlier", "遅らせて|遅く して|後回し に して": "later"},
    "ja_object": "[の時間|の予定] (を|は)|,",
    # A verb may end in any way that is no denial, doubt or condition
    "ja_end": "[(!(ない|なく|なかっ|ません|ず|たら|なら|かも|な <finished>|たっけ|ちゃだめ|てい|てる|ては) <kana>)+]",
    "ja_do": "(し|する|でき) <ja_end>",
    "ja_make": "に <ja_do>|で",
    "ja_change": "変更 [<ja_do>]|変え <ja_end>|変わ (った|りました)|なった|なりました|<ja_do>|できない",
    "ja_move": """(移動|延期|リスケ) [<ja_do>]|(移|ずら|動か|回|まわ|持ってい|持ってき|持ち越|や) &(し|す|そ|せ|る|り|
        ろ|っ|て) <ja_end>""",
    "ja_add": "(入れ|いれ|とっ|取っ) <ja_end>|(追加|確保) [<ja_do>]",
    "ja_leave": "(空け|あけ|挟) <ja_end>|挟んで|<ja_add>|[が] (ほしい|欲しい|必要)",
    "ja_skip": """(スキップ|パス) [<ja_do>|で]|(なし|無し) [<ja_make>]|[お] 休み [<ja_make>]|休 (む|みます|みたい|もう)|
        (やめ|止め|外|抜|飛ば|サボ) <ja_end>|(やら|行か|し|でき|行け) ない|(でき|行け) (なそう|なさそう|そうにない|
        ません)|無理 [そう]""",
    "ja_done": """(終わ|おわ) (った|りました|り)|(終え|済ませ|でき|片付け|片づけ|出し|提出し) (た|ました)|済 (んだ|
        み|みました)|
        や (った|りました)|(完了|終了) [した|しました|<ja_make>]|行って (きた|きました)""",
    "clause_break": "(ので|から|けど) [,] | ,|.|`!`|?",
    "no_remark": "<anything> (たら|なら|以外|ないで|て $)",
    "adding_end": "<ja_add>|登録 [して]",
    "yes": "はい|うん|お願い [します]",
    "never_mind": "いいえ|やめる",
    "CHOICE": {"JA_NUMBER (番 [目]|つ目)": same, "最初 [の]": 1},
}
