"""How English requests name things and days, and the words around them that carry no meaning."""

from core.language.grammar import days
from core.language.grammar.days import TODAY, Stretch
from core.language.grammar.engine import Table, same
from core.language.grammar.facts import fact, on_weekdays
from core.language.requests.pieces import Here, thing
from core.language.requests.values import Target

TABLE: Table = {
    "lead": """please|hey|hi|ok|okay|oh|so|um|uh|well|hmm|ugh|oops|sorry|actually|also|and|then|now|just|no ,|yes ,|
        wait|fyi|btw| never mind ,|maybe|kindly|dayloom|,|`!`|:|(can|could|would|will) (you|u|we)|lets|let 's|
        (id|i would) (like|love) [you] to| i (want|need|have) [you] to|i wanna|help me|go ahead and|try to|
        make sure [to|that]|(note|remember) that|for the record| (id|i would) rather""",
    "tail": """please|thanks|thank you|thx|cheers|for me|instead|fyi|btw|ok|okay|then|too|as well|will you|
        if (possible|you can)| already|after all|lol|again|though""",
    "the": "the|my|our|that|this",
    "it": "it|that|this|that one|this one|them",
    "DEFINITE": {"!(a|an|another|some|new|me|everything|all|what|i|nothing) [<the>] NAME": same},
    "THING": {
        "<it>": Target(),
        "[<the>] DATE ['s] [CLOCK] NAME": lambda day, clock, name: thing(name, day, clock),
        "HERE (tonight 's|this PART 's) NAME": lambda here, _, name: thing(name, here.today),
        "(<the> HOUR [NAME]|CLOCK NAME) [on] DATE": lambda clock, name, day: thing(name, day, clock),
        "[<the>] CLOCK NAME | <the> HOUR": lambda clock, name: thing(name, None, clock),
        "DEFINITE at HOUR [[on] DATE]": lambda name, clock, day: thing(name, day, clock),
        "DEFINITE [on|for] DATE [at HOUR]": thing,
        "HERE DEFINITE (tonight|this PART)": lambda here, name, _: thing(name, here.today),
        "DEFINITE": thing,
    },
    "FURTHER_THING": {"(and|,|, and|`&`) THING": same},
    "THINGS": {"THING [FURTHER_THING+]": lambda first, more: (first, *(more or ()))},
    "SOME_DAYS": {
        "DAY ['s] | STRETCH ['s] | [from] DAY_RANGE": same,
        "DAY and DAY": Stretch,
        "[the] rest of (today|the day|my day) | tonight | this PART": TODAY,
        "(my|the) [whole] week": days.week(0),
    },
    "DAYS": {
        "HERE [on|for|over|during|in] SOME_DAYS": Here.days,
        "[for] (my|the) [whole] day [[on|for] &SOME_DAYS DAYS]  USUAL_DAYS": lambda days, usual: days or usual,
    },
    "DAYS_OR_TODAY": {"DAYS | USUAL_DAYS": same},
    "TIMING_PHRASE": {
        "from now on|always|permanently|going forward|in general|for good|every time|as a rule": {"kind": "habit"},
        "[for] [the] rest of (today|the day|my day)": {"date": TODAY},
        "[for] (my|the) [whole] week": {"days": days.week(0)},
        "[the|my] [whole] PART": lambda part: {"part_of_day": part},
        "(my|the) PARTS": lambda part: {"part_of_day": part, "kind": "habit"},
        "(my|the) [whole] DAY": lambda day: {"date": day},
        "(past|later than) HOUR": lambda clock: {"not_before": clock},
        "earlier than HOUR": lambda clock: {"not_after": clock},
        "[on] WEEKDAY AND_WEEKDAY+ !PARTS": lambda first, more: on_weekdays((first, *more)) | {"once": True},
        "my &<repeating> WEEKDAYS": on_weekdays,
        "[from] ANY_RANGE &(free|clear|open)": fact("range"),
        "[right] now": {"in_minutes": 0},
    },
    "AND_WEEKDAY": {"<and> WEEKDAY": same},
    "SPAN": {"[about|like|around] [a|an] LENGTH [or so]": same},
    "DISTANCE": {"SPAN": same, "DAY_COUNT": lambda count: count * 24 * 60},
    "i_am": "im|i am|we are|i feel|im feeling|i am feeling|feeling|ill be|i will be|im going to be|im gonna be",
    "what_is": "what 's|whats|what is|what are",
    "dont": "dont|do not|never|i dont want to|i wont|i cant|i cannot",
    "a_bit": """a (bit|little|touch|tad) [bit]|slightly|somewhat|much|a lot|really|so|very|too|super|totally|pretty|
        way|completely""",
    "plan": "plan|plans|schedule|calendar|agenda|diary",
    "things": "things|everything|anything|stuff|tasks|items|blocks|events|activities|todos|it all|all",
    "meetings": "[all|each|every|any] [of] [my|the] (meeting|meetings|calls|appointments|events)",
    # Where one request ends and the next begins
    "clause_break": """(,|;|. !(~ <digits>)|`!`|?|!~ - !~|: !~)+ [and|so|then|but] | and [then|also] | so | then |
        &because""",
    # A clause that is no request is passed over as a remark, unless it may limit or add to the request
    "no_remark": """[<lead>+] (if|unless|except|but|only|not|dont|do not|never|
        keep|leave|without|when|while|until|<verb>|<command>) |
        [<anything>] (CLOCK|LENGTH|unless|if|except|instead|rather)""",
    "command": """move|shift|push|reschedule|postpone|delay|cancel|delete|remove|skip|drop|swap|switch|split|pin|
        unpin|lock|rename| extend|shorten|mark|clear|undo|add|make|change|stop|forget|keep|leave""",
    "asking": "what|whats|why|when|where|how !to|which|am i|is|are|do i|does|did|will i|can i|could i|should i",
    "adding": """add|schedule|book|create|pencil|remind|new|(put|fit|squeeze) in|set up|(put|set|plan|make) (a|an)|
        (block|reserve) [out|off] SPAN|(find|make|block) [me|out] [some] (time|SPAN)|dont forget|remember to""",
    "then": "[,|;|.] ([and] then|and after that|after that|followed by|and afterwards|[and] finally|- `>`|→) [,]",
    "all_of_them": "[,|;|.] (all|both|everything) [of (it|them)] &(PHRASE)",
    "sentence_word": """i|im|ive|me|it|its|is|are|was|were|isnt|not|no|dont|never|will|wont|can|cant|could|should|would|
        didnt|too|if|unless|everything|nothing|things|maybe|lost|stuck|hate|,""",
    "first": "first [,]",
    "yes": "yes|yeah|yep|yup|sure|ok|okay|do it|go ahead|please|add it|book it|sounds good",
    "never_mind": "no|nope|never mind|nevermind|neither|none|cancel|forget it|leave it|no thanks",
    "CHOICE": {"[the] ORDINAL [one] | [number|option|#] NUMBER": same, "the former": 1, "the (latter|last [one])": -1},
}
