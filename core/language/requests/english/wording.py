"""How English requests name things and days, and the words around them that carry no meaning."""

from core.language.engine.parser import Table, same
from core.language.items.facts import LUNCHTIME, fact, on_weekdays
from core.language.requests.pieces import Here, thing
from core.language.values import days
from core.language.values.days import TODAY, TOMORROW, Stretch

TABLE: Table = {
    "lead": """please|hey|hi|ok|okay|oh|so|um|uh|well|hmm|ugh|oops|whoops|meh|sorry|not now ,|(im|i am) afraid|
        wanna|actually|also|and|then|now|just|no ,|yes ,|
        wait|fyi|btw| never mind ,|maybe|kindly|dayloom|,|`!`|:|(can|could|would|will) (you|u|we)|lets|let 's|
        (id|i would) (like|love) [you] to| i (want|need|have) [you] to|i wanna|(id|i would) prefer to|help me|
        go ahead and|try to|always &(give|leave|keep|add|allow)|
        make sure [to|that]|(note|remember) that|dont forget [that] &i|for the record| (id|i would) rather|
        if (possible|you can)|
        [(would|do) you] mind &<doing>|(try|consider|<i_am> thinking (of|about)) &<doing>|yo|alright|right ,|damn|argh|
        honestly|apparently|perhaps|quick (one|question)|change of (plan|plans)|on second (thought|thoughts)|
        whatever (you do|happens)|<politely>|i (think|guess|reckon|suppose)|you know what|any chance [that]|
        heads up|good news|bad news|
        yeah|nah|nope|hang on|hold on|listen|look ,|update :|er|erm|alexa|siri|olly|feel free to !(move|shift|
        reschedule)|
        (how|what) about [we|i|you]|make sure &i|why (dont|not) (we|you) !(fit|schedule|plan)|
        (can|could|may) i &<command>|(im|i am) (going|gonna) [to] [(have|need) to]|[ill|gonna] (have|need) to|gotta|
        (we|you) (should|can|could|need to|have to)|i (should|better) &<command>|i [really] (need|want) to really|
        turns out|looks like|((tell|remind|show) me|let me know|do you know|i wonder|i (dont|do not) (get|understand|
        see)|explain) &(why|when|what|where|how)""",
    "tail": """please|thanks|thank you|thx|cheers|for me|instead|fyi|btw|ok|okay|then|too|as well|will you|
        if (possible|you can)| already|after all|lol|ugh|again|though|than (planned|usual|i thought|expected)|
        if (you dont mind|that 's ok|thats ok|that works)|(would|can|could) you|would be (great|good|nice)|
        i (think|guess)|sorry|mate|haha|for once|somehow|at all|real quick|unfortunately|anyway|!~ <sign>+""",
    # Words that add only feeling, wherever they stand
    "aside": """really|actually|just|literally|honestly|seriously|basically|simply|quickly|definitely|totally|finally|
        probably|kinda|please|bloody|damn|damned|darn|stupid|freaking|frickin|effing|flipping|fucking|um|uh|er|erm|also|
        possibly|officially|absolutely|completely""",
    "the": "the|my|our|that|this",
    "it": "it|that|this|that one|this one|them",
    "DEFINITE": {"!(a|an|another|some|new|me|everything|all|what|i|nothing|'s) [<the>] !'s NAME": same},
    "THING": {
        "[<the>] (<note>|one|thing|appointment|meeting) (called|named|titled) NAME": thing,
        "HERE <it>": lambda here: here.it,
        "[<the>] DATE ['s] [CLOCK] NAME": lambda day, clock, name: thing(name, day, clock),
        "HERE (tonight 's|this PART 's) NAME": lambda here, _, name: thing(name, here.today),
        "(<the> HOUR [NAME]|CLOCK NAME) [on] DATE": lambda clock, name, day: thing(name, day, clock),
        "[<the>] CLOCK NAME | <the> HOUR": lambda clock, name: thing(name, None, clock),
        "DEFINITE at HOUR [[on] DATE]": lambda name, clock, day: thing(name, day, clock),
        "DEFINITE [on|for] DATE [at HOUR]": thing,
        "HERE DEFINITE (tonight|this PART)": lambda here, name, _: thing(name, here.today),
        "DEFINITE": thing,
        "DEFINITE LISTED_NAME+ [,] and DEFINITE": lambda first, more, last: thing(" and ".join((first, *more, last))),
    },
    "NEW_NAME": {"!(<anything> (and|then) <command> <anything>) NAME": same},
    "LISTED_NAME": {", DEFINITE": same},
    "name_words": "(!<small_word> <word>)+",
    "small_word": """<the>|<sentence_word>|<pause>|<command>|a|an|of|up|out|off|over|all|do|go|get|have|time|work|day|
        week|how|much|long|done|finish|start|make|take|one|call|meeting|new""",
    "pointing": "<the>|end|quick|short|long|shorter|longer",
    "bare_order": "<lead>|<command>|<move>|cut|trim|free|save|need|want|spend",
    "doing": """bumping|postponing|delaying|changing|switching|bringing|moving|pushing|shifting|rescheduling|
        skipping|cancelling|canceling|splitting|swapping|deleting|removing|
        making|putting""",
    "inviting": "mind|can|could|would|please|maybe|about|chance|possible|ok|okay|instead|lets",
    "asks_at_end": ", (is|isnt|are|arent|was|wasnt|did|didnt) (it|they|i) <finished>",
    "imperative": "<command>|<move>|<delete>|<wipe>|<split>|<verb>|end|set|go|cap|group|batch",
    "negation": "not|no|never|dont|doesnt|didnt|cant|cannot|wont|isnt|without",
    "NEW_TIMING": {"!(to|until|for|on|at) TIMING": same},
    "noun_end": "$|<small_word>|<sign>",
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
        "(just|only) [for] DAY": fact("date"),
        "[for] today and tomorrow": {"days": Stretch(TODAY, TOMORROW)},
        "my WEEKDAY PARTS": lambda day, part: on_weekdays([day]) | {"part_of_day": part},
        "[the|my] [whole] PART": lambda part: {"part_of_day": part},
        "(my|the) PARTS": lambda part: {"part_of_day": part, "kind": "habit"},
        "my weekend": {"days": days.weekend(0)},
        "(my|the) [whole] DAY": lambda day: {"date": day},
        "(past|later than) HOUR": lambda clock: {"not_before": clock},
        "earlier than HOUR": lambda clock: {"not_after": clock},
        "[on] WEEKDAY AND_WEEKDAY+ !PARTS": lambda first, more: on_weekdays((first, *more)) | {"once": True},
        "my &<repeating> WEEKDAYS": on_weekdays,
        "[from] ANY_RANGE &(free|clear|open)": fact("range"),
        "[at] [the] end of (the|my) day": {"part_of_day": "evening"},
        "(at|exactly at|at exactly) HOUR [exactly]": fact("start"),
        "[my] <lunchtime>": LUNCHTIME,
        "[right] now": {"in_minutes": 0},
    },
    "AND_WEEKDAY": {"<and> WEEKDAY": same},
    "SPAN": {"[about|like|around|roughly|a good] [a|an] LENGTH [or so]": same},
    "BARE_MINUTES": {
        "NUMBER &(<finished>|earlier|later)": lambda n: n if n in (15, 20, 25, 30, 40, 45, 50, 60, 90) else None
    },
    "DISTANCE": {"SPAN | BARE_MINUTES": same, "DAY_COUNT": lambda count: count * 24 * 60},
    "i_am": "im|i am|we are|i feel|im feeling|i am feeling|feeling|ill be|i will be|im going to be|im gonna be",
    "what_is": "what 's|whats|what is|what are",
    "dont": "dont|do not|never|i dont want to|i wont|i cant|i cannot",
    "a_bit": """a (bit|little|touch|tad) [bit]|slightly|somewhat|much|a lot|really|so|very|too|super|totally|pretty|
        way|completely""",
    "plan": "plate|plan|plans|schedule|calendar|agenda|diary",
    "things": "things|everything|anything|stuff|tasks|items|blocks|events|activities|todos|it all|all",
    "meetings": "[all|each|every|any] [of] [my|the] (meeting|meetings|calls|appointments|events)",
    # Where one request ends and the next begins
    "clause_break": """(,|;|. !(~ <digits>)|`!`|?|!~ - !~|: !~)+ [and|so|then|but] | and [then|also] | so | then |
        but &(!(keep|leave) <command>) |
        &(because|cause|cuz|coz|(since|as) (i|im|ive|my|it))""",
    # A clause that is no request is passed over as a remark, unless it may limit or add to the request
    "no_remark": """[<lead>+] (if|unless|except|but|only|not !(doing|needed|<anything> anymore)|dont|do not|never|
        keep|leave|use|without|when|while|until|<verb>|<command>) |
        [<anything>] (CLOCK|LENGTH|unless|if|except|instead|rather) | <by> | (PRIORITY|TIMING) $ |
        [<lead>+] (<i_mean>|<figure> $)""",
    "command": """move|shift|push|reschedule|postpone|delay|cancel|delete|remove|skip|drop|swap|switch|split|pin|unpin|
        lock|rename| extend|shorten|mark|clear|undo|add|make|change|stop|forget|keep|leave|free up|rearrange|reshuffle|
        get rid|group|batch|prioritise|prioritize|bump|snooze|defer|reduce|limit""",
    "shared_verb": "<command>|<move>|<wipe>|<delete>|no !,|do|put",
    "own_meaning": "instead|rather|is|are",
    # Orders that no ToDo begins with
    "ordering": """reschedule|postpone|skip|unpin|undo|snooze|defer|prioritise|prioritize|
        <move> <anything> (to|until) TIMING <finished>""",
    "asking": "<asking_fact>|what|which|(can|could|should|shall) i|any|anything",
    "asking_fact": """<asking_why>|(what|whats) !(if|about)|whatve|when|whens|where|how !(to|about)|hows|(am|do|
        have|will) i|
        is|are|was|does|did (i|we|you|<the>)|has|will <the>""",
    "wondering": "[<the>] <name_words> [is|'s] (<done>|DAY|[at] HOUR) <asks_at_end>",
    "asking_why": "why|whys|whyd|how come|who|(<what_is> the|any|is there a) reason|what made you",
    "about_me": "i|my|anything|something",
    "adding": """add !(WEEKDAYS to)|schedule|book|create|pencil|remind|new|(put|fit|squeeze) in|set up|
        (put|set|plan|make) (a|an)|(block|reserve) [out|off] SPAN|make (room|space) for (a|an)|
        (find|make|block) [me|out] [some] (time|SPAN)|dont forget|remember to""",
    "then": "[,|;|.] ([and] then|and after that|after that|followed by|and afterwards|[and] finally|- `>`|→) [,]",
    "all_of_them": "[,|;|.] (all|both|everything) [of (it|them)] &(PHRASE)",
    "sentence_word": """<clause_word>|might|must|probably|me|it|its|not|no|never|will|can|could|would|if|unless|
        everything|nothing|things|maybe|lost|stuck|hate|,|now|only|than|more|less|fewer|later|earlier|sooner|longer|
        shorter|instead|rather|what|when|why|who|how|got|has|have|had|be|been|still|already|so|but|just|anything|
        something|whatever|please|^ <the> <word> (<verb>|come|arrive|leave)|gets|goes|comes|all|any|each|hmm|ugh|oops|
        lol|meetings|tasks|again|same|`+`|always|every|takes|took|starts|ends|closes|opens|works|moved|changed|
        cancelled|canceled|they|we|he|she""",
    # Words that make a title a statement
    "clause_word": """i|im|ive|id|you|youre|is|are|was|were|isnt|arent|wasnt|dont|doesnt|didnt|wont|cant|cannot|should|
        shouldnt|too|enough|anymore|wants|needs|feels|seems|looks|sounds|gonna|(it|that) 's""",
    "bare_add": "add &<word> !(<article>|<note>|time|to|in|new)",
    "first": "first [,]",
    "yes": "yes|yeah|yep|yup|sure|ok|okay|do it|go ahead|please|add it|book it|sounds good",
    "never_mind": "no|nope|never mind|nevermind|neither|none|cancel|forget it|leave it|no thanks",
    "CHOICE": {"[the] ORDINAL [one] | [number|option|#] NUMBER": same, "the former": 1, "the (latter|last [one])": -1},
}
