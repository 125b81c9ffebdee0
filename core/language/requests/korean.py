"""The Korean table of requests."""

from core.language.engine.parser import Table, same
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
    "(다음|이제|지금) [은|엔|에|에는] [일정 [은]|할 일 [은]] (뭐|뭘) [<hangul>+] | 다음 (일정|할 일) [은]": (
        v.Question("next")
    ),
    "[<anything>] (마감|기한) [<anything>] (맞출|지킬|괜찮|가능|끝낼) [<anything>]": v.Question("deadlines"),
    "[KO_DAYS] (뭘|뭐|무엇을|뭐를) (뺄|빼|줄일|포기|미룰|미뤄) [<anything>]": lambda days: v.Question("drop", days),
    """KO_DAYS (일정|스케줄) [은|이|을] [좀] [뭐야|뭐 있어|알려|보여|어때|어떻게 돼] |
    KO_DAYS [많이] (바빠|바쁜가|한가해) | KO_DAYS [KO_CLOCK [에]|KO_PART [에]] (뭐|무슨 일정) [가|이] (있어|있지|있나|
    있니|있더라|해야 돼|해|하지)""": lambda days, *_: v.Question("agenda", days),
    "[KO_DAYS] (빈 시간|비는 시간|언제 (비어|시간)) [<anything>]": lambda days: v.Question("free", days),
    "왜 KO_THING [<anything>] | KO_THING 왜 [<anything>]": v.Why,
    "KO_THING (언제|몇 시) [야|예요|지|에 해]": v.When,
}

_DAYS = {
    "[방금 [거|한 거]] (되돌려|되돌리기|실행 취소|원래대로 [해|돌려]) | 방금 [거|한 거] 취소 [해]": v.Undo(),
    "다시 실행 [해]": v.Undo(redo=True),
    "[KO_LENGTH [정도|쯤]] (늦어|늦었|늦을|늦고|늦게 생겼|늦는|지각|밀렸) [<hangul>+]": v.Late,
    """HERE [KO_DAYS] [일정 [은|을]] KO_CLOCK (까지 [만|는]|전에|에 [는]) [다|일정 [을]|하루 [를]]
    (끝내|끝나|마치|마무리|마칠|끝낼) [<hangul>+]""": (
        lambda here, days, clock: end_day(here, clock, days and Timing(days))
    ),
    "HERE [KO_DAYS] KO_CLOCK (까지 [만] (일할|일해|근무)|에 [는] 퇴근) [<hangul>+]": (
        lambda here, days, clock: end_day(here, clock, days and Timing(days), True)
    ),
    """HERE TIMING (쉴게|쉴래|쉬어|쉽니다|휴가 [야]|연차 [야]|일 안 (해|할래)) |
    HERE TIMING [는|에는] ((일|업무) [은|는] (넣지|잡지) 마|일하기 싫어)""": stop_work,
    """HERE (TIMING [는|은]|&일정) [일정 [은|을]] [다|전부|모두] (비워|(아무것도|아무 일정도) (넣지|잡지) 마) |
    HERE TIMING [일정 [은|을]] (다|전부|모두) (취소 [해]|빼)""": clear,
    "HERE [나|저] [TIMING] [나|저] [몸이] (아파|아프다|아픈데|아파서|안 좋아|감기 걸렸어)": clear,
    """KO_DAYS_OR_TODAY [일정] [좀] (여유|가볍게|널널하게|느슨하게|쉬엄쉬엄|살살) [<anything>] |
    KO_DAYS_OR_TODAY [너무|좀|많이] (피곤|힘들|지쳤|지쳐|(컨디션|기운) [이] (별로|안 좋|없)) [<anything>]""": v.Lighten,
    "[KO_DAYS] (식사|밥 [먹을]) 시간 [을|도] [좀] <ko_add>": v.Meals,
    "KO_DAYS [하루] [일정|계획|스케줄] [을] [좀|다시] (짜|세워|계획해)": v.Replan,
    "(일정|할 일|작업) 사이 [에|마다] KO_LENGTH [씩] ([쉬는 시간|간격|여유|휴식] <ko_leave>|여유)": v.SetGap,
    "[모든] (회의|미팅) [마다] KO_SIDES [로|에] KO_LENGTH [씩|은] <ko_leave>": lambda sides, minutes: buffer(
        minutes, sides
    ),
    "KO_THING KO_SIDES [로|에] [이동 시간] KO_LENGTH [씩] <ko_leave>": lambda target, sides, minutes: buffer(
        minutes, sides, target
    ),
    "[나는|난|저는] KO_PART [에] [제일|가장] (집중|머리가) <anything>": (
        lambda part: v.Prefer("focus", good_starts(part))
    ),
    "NAME [을|를] [좀] 더 [많이|자주] 하고 싶어": v.MoreOf,
}

_ITEMS = {
    "[TIMING] [남은] (일정|할 일) [은|을] (전부|다|모두) TIMING [<ko_to>] <ko_move>": move_everything,
    "KO_THING [조금|더] (짧게 해|줄여)": meanings.SHORTEN,
    "KO_THING [조금|더] (길게 해|늘려)": meanings.LENGTHEN,
    "KO_THING [조금|더] KO_DIRECTION": meanings.MOVE_TOWARDS,
    "KO_THING (이랑|랑|하고|과|와) KO_THING [순서 [를]|시간 [을]] [서로] (바꿔|교환해|맞바꿔)": v.Swap,
    "KO_THING 이름 [을] NAME <ko_to> <ko_change>": meanings.RENAME,
    "KO_THING (마감 [일]|기한) [을|은] HERE KO_LAST_DAY (<ko_to>|까지 [로]) (<ko_change>|미뤄|연장해|늘려)": (
        lambda target, here, day: v.Update(target, due=day.on(here.today))
    ),
    "KO_THING (최우선 [으로] [해]|우선순위 [를] (높여|올려)|제일 먼저 [해]|중요하게 <ko_do>)": meanings.RAISE,
    "KO_THING 우선순위 [를] (낮춰|내려)": meanings.LOWER,
    "KO_THING KO_LENGTH [만] (앞당겨|당겨|일찍 [해|시작해]|앞으로 [옮겨|당겨])": meanings.MOVE_EARLIER_BY,
    "KO_THING KO_LENGTH [만] (미뤄|늦춰|늦게 [해|시작해]|뒤로 [옮겨|미뤄|밀어])": meanings.MOVE_BY,
    "KO_THING KO_LENGTH [만] [더] (늘려|연장해)": meanings.LENGTHEN_BY,
    "KO_THING KO_LENGTH [만] (줄여|단축해)": meanings.SHORTEN_BY,
    "KO_THING [시간 [을]] KO_LENGTH (<ko_to> (<ko_change>|늘려|줄여)|만 (할게|할래|하자|해))": v.Resize,
    "KO_THING [KO_LENGTH 씩] [KO_COUNT (번|개) [에|<ko_to>]|둘로] (나눠|쪼개)": (
        lambda target, minutes, parts: v.Split(target, parts, minutes)
    ),
    "KO_THING [시간 [을]] TIMING [<ko_to>] [좀] (<ko_change>|<ko_move>)": move,
    "KO_THING KO_THING (후|뒤|다음|끝나고) [에|<ko_to>] (<ko_change>|<ko_move>)": meanings.MOVE_AFTER,
    "KO_THING KO_THING (전|앞) (에|<ko_to>) (<ko_change>|<ko_move>)": meanings.MOVE_BEFORE,
    "KO_THING KO_DAYS <ko_skip>": v.Omit,
    "&KO_STRETCH KO_DAYS KO_THING <ko_skip>": lambda days, target: v.Omit(target, days),
    "KO_THING [이제|그냥] <ko_skip>": v.Omit,
    "KO_THING 취소 [<ko_do>|됐어|됐대|됨]": meanings.CANCEL,
    "KO_THING [이제] (삭제 [<ko_do>]|(지워|지우|지울|없애) <ko_end>|필요 없어)": v.Delete,
    "KO_THING 고정 [을] (해제 [해]|풀어)": meanings.UNLOCK,
    "KO_THING [그 시간에|그대로] (고정 [<ko_do>]|(옮기지|움직이지) 마)": v.Lock,
    "KO_THING [방금|이미|벌써|아까|드디어] [다] <ko_done> | KO_THING 다 <hangul> 었어": v.Finish,
    "KO_THING KO_LENGTH [정도|쯤|동안] <ko_done>": v.Progress,
    "KO_THING (반|절반) [정도|쯤|은] <ko_done>": lambda target: v.Progress(target, share=0.5),
    "KO_THING KO_LENGTH [정도|쯤] (남았어|남음)": meanings.MINUTES_LEFT,
}

TABLE: Table = {
    "REQUEST": _QUESTIONS | _DAYS | _ITEMS,
    "lead": """[차가|길이] 막혀서|늦잠 자서|회의가 길어져서|몸이 (안 좋아서|아파서)|아파서|바빠서|피곤해서|미안한데|
        아니|그냥|혹시|그리고""",
    "tail": """줘|주세요|줄래|주라|주시겠어|주실래|(줄|주실) 수 (있어|있을까|있나)|요|놔|둬|봐|
        싶어|싶은데|듯|(것|거) 같아|수 (있어|있을까|있나)|게 (좋겠어|낫겠어|좋을 [것 같아|듯])|돼|될까|부탁해|드려""",
    "inviting": "줄|줘|수 있|까|래|주",
    "clause_word": "~ (요|어|까|게|줘|래|니다|는데|있지|같아|했다|싶다|없다) <finished>",
    "KO_DAYS": {"HERE (KO_DAY|KO_STRETCH) [<ko_on>|만|의]": Here.days},
    "DATE": {"HERE KO_DAY": Here.date},
    "KO_DAYS_OR_TODAY": {"KO_DAYS|USUAL_DAYS": same},
    "KO_THING": {
        "(그거|이거|그것) [<ko_case>]": v.Target(),
        "[DATE [<ko_on>]] [KO_CLOCK] NAME (<ko_case> [좀]|좀)": lambda day, clock, name: thing(name, day, clock),
        "[DATE [<ko_on>]] [KO_CLOCK] NAME": lambda day, clock, name: thing(name, day, clock),
    },
    "KO_SIDES": {"앞뒤|전후": (True, True), "전|앞": (True, False), "후|뒤|사이|끝나고": (False, True)},
    "KO_DIRECTION": {"앞당겨|당겨|일찍 해": "earlier", "늦춰|늦게 해|뒤로 미뤄|나중에 (해|할게)": "later"},
    "ko_case": "~ (을|를|은|는|이|가|도)",
    "ko_to": "으로|로",
    # A verb may end in any way that is no denial or condition
    "ko_end": "[(~ !(지 (마|말|않|못)|면|기 싫|고 !(싶|자)|었나|았나) <hangul>)+]",
    "ko_do": "(해|하|할|합) <ko_end>",
    "ko_change": "(바꿔|바꾸|바꿀|바뀌었) <ko_end>|변경 [<ko_do>|됐어]|<ko_do>",
    "ko_move": "(옮겨|옮기|옮길|미뤄|미루|미룰|당겨|당기|당길|넘겨|넘기|넘길|갈) <ko_end>|(이동|연기) [<ko_do>]",
    "ko_add": "넣어|잡아|추가 [해]|등록 [해]",
    "ko_leave": "비워|띄워|남겨|둬|필요해|<ko_add>",
    "ko_skip": """(빼|뺄|건너뛰|건너뛸|쉴|쉬자|거를|걸러) <ko_end>|(스킵|패스|생략) [<ko_do>]|
        (안|못) (해|하|할|가|갈) <ko_end>""",
    "ko_done": """(끝났|끝냈|끝남|마쳤|했|다녀왔|갔다 왔|냈) [어|다|음|습니다]|끝|(완료|제출) [했어|했습니다|함|
        (처리|로 표시) [해]]""",
    "no_remark": "<anything> (면|빼고|말고|제외|지 마|줘)",
    "clause_break": "~ 고 !(~|싶)",
    "adding_end": "<ko_add>",
    "yes": "네|응|좋아",
    "never_mind": "아니 [요]|됐어",
    "CHOICE": {"(INTEGER|KO_COUNT) 번 [째]": same, "첫 번째": 1},
}
