"""The English words around a title: those that only look like facts, those to drop, and those that give a hint."""

from core.language.engine.parser import Table
from core.language.items.facts import FILLER, TITLE_WORDS

_LOOK_ALIKES = """<label> [#|no .] NUMBER [(<dash>|to|and|`&`) NUMBER]
    !(<hours>|<minutes>|m|MERIDIEM|<oclock>|x|times|~ (:|.|/) ~ <digits>) |
    (verse|psalm|john|luke|genesis|ratio|scale) COLON_CLOCK &(<word> !<pause>) |
    (version|v|section|python) DIGITS (~ . ~ DIGITS)+ | (look|looks|looking|looked|named|take|chase|ask) after |
    (look|looking|glance|aim) at !CLOCK | before (and|`&`|/) after |
    after [-] (party|sun|shave|effects|care|eights) | after [-] school (club|care|program|programme) |
    the (sun|sat) !CLOCK | (day|night|morning) (before|after) &<edge> | at NUMBER <word> [<word>] <street> |
    one [-] (on|to) [-] one | 1 [-] (on|to) [-] 1 | (black|good|casual) friday | cyber monday |
    (palm|easter) sunday | sunday (roast|school|times|paper) | usa today | saturday night (live|fever) |
    urgent care | daily (mail|telegraph|show) | the (morning|evening|night|weekend) <title_noun> |
    (swim|sprint|run|row|dash) (100|150|200) m | (100|200) m (sprint|sprints|swim|dash|race) |
    <priority> (mail|boarding|pass|queue) | midnight (mass|snack|feast) | 24 [-] hour | per day &<word> !<pause> |
    (check|hand|sign|log|send|turn|call|sit|write|shut) (in|down) &for | (last|first) minute"""

TABLE: Table = {
    "PHRASE": {
        _LOOK_ALIKES: TITLE_WORDS,
        """[[and] (put|add) (it|that|this)] (to|in|on|into|onto) (my|the|our|&calendar)
        (calendar|schedule|agenda|diary|planner|[<to_do>|task]
        list|tasks|todos)""": FILLER,
        "(in|down) &(for (DAY|CLOCK)) | please | !^ [and] (set|add|create) [a] reminder &<pause>": FILLER,
        """((remind|alert|notify) me|set a reminder) (LENGTH|DAY_COUNT) (before|ahead of|prior to) &(<word>+
        CLOCK)""": FILLER,
        """(LENGTH|DAY_COUNT) (before|ahead|early|in advance|beforehand) &(<edge>|at) | if poss |
        [it] can be split [up]""": FILLER,
        "<to_do> :": {"kind": "todo"},
        "habit : | as a habit": {"kind": "habit"},
    },
    "label": """chapter|chapters|ch|page|pages|pp|room|gate|platform|terminal|floor|level|lesson|lessons|unit|
        module|part| episode|season|volume|vol|issue|ticket|bug|pr|number|question|questions|problem|problems|
        exercises|set|step|phase| grade|year|figure|table|slide|section|sections|act|route|highway|apartment|apt|
        suite|building|size|iphone|windows| formula|sprint|round|draft|assignment|lab|lecture|week|day""",
    # Corrections. A bare "no" needs both its commas: "Monday to Friday, no Wednesday" corrects nothing.
    "correction": """[<slip_pause>] ([oh|um|uh|er] [no [,]] (wait [,] no|wait &(,|<i_mean>)|no [,] wait|sorry|oops|
        actually [[,] no]|scratch that|correction &(,|:)) [<slip_pause>] [<i_mean>|make it] | [no [,]] <i_mean>)
        [<slip_pause>] | , no ,""",
    "i_mean": "i (mean|meant)|make that|or rather",
    "slip_pause": ",|:|- [-]|. [. .]|…",
    "slip_preposition": "on|at|for|to|by|until",
    "slip_day": "DAY|STRETCH",
    "slip_rate": "TIMES <per> PERIOD",
    "slip_between": "(<slip_preposition>|DAY|PART|HOUR|HALF|LENGTH|LENGTH_UNIT|<oclock>|<per> PERIOD|,)+",
    "slip_end": "$|<sign>|<pause>|instead",
    "figure": "BARE_HOUR|NUMBER",
    "street": "street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|square",
    "title_noun": "shift|shifts|bus|train|news|paper|class|routine|bag|trip|pill|pills|report|rota",
    "to_do": "todo|to [-] do",
    # What can follow a time or day, as opposed to a noun that the number or word belongs to
    "pause": """<edge>|<digits>|at|@|on|in|for|with|w|from|to|by|until|before|after|and|but|or|about|around|between|
        called|named|titled|every|each|daily|today|tomorrow|tonight|this|next|please|noon|sometime|urgent|high|low|
        that|i|remind|
        WEEKDAY|PART|<repeating>|SPELLED|half|quarter|`~`""",
    "greeting": """(hey|hi|hello|ok|okay) [!<verb> !<pause> <word>] | olly | alexa | siri | dayloom | oh | so |
        also | and | um | uh | just | kindly | now | then | <politely>""",
    # How any order may be wrapped
    "politely": """(can|could|would|will) (you|u) [possibly|maybe] | (i want|i need|(id|i would) (like|love)) you to |
        be (so (kind|good) as|kind enough) to | do me a (favour|favor) [and] | go ahead and |
        if (you can|possible) , | if you could |
        [is there] any (chance|way) [that] (i|we|you) (can|could) | (is it|would it be) (possible|ok|okay|alright) to |
        (itd|it would) be (great|good|nice|better|lovely|helpful) (to|if (you|we|i) could) |
        (id|i would) (appreciate it|be grateful|love it) if you (could|would) |
        (do you think|see if) (you|we|i) (can|could) |
        (i was|im|i am) (hoping|wondering) ([if|whether] (you|we|i) (could|can|would)|to) |
        when you (get|have) a (sec|second|moment) , |
        sorry [to (bother|trouble) you] (,|but) | by the way | btw | before i forget | one more thing""",
    "note": """reminder|reminders|alert|alarm|notification|[calendar] (event|entry)|task|<to_do>|item|habit|note""",
    "making": "set [up]|add|create|make|put [in]|schedule|give me|send me|enter|place|i (need|want)|(id|i would) like",
    "about": "to|for|about|of|that|called|named|titled|saying|regarding|:",
    "opening": """<greeting> | (remind|remember|notify|alert|tell|ping) me [to|that|(about|of|for) [the]] |
        (book|find|get|reserve|hold|save) [me] (a|some) (slot|time) (for|to) |
        i (promised|told|said) [<word>] (id|i would|to) |
        remind [to|about|of] |
        (remember|dont forget|do not forget|dont let me forget|make sure|be sure) (to|that|about|i) |
        dont [let me] forget [about] [the] | give me a (heads [-] up|nudge|shout) [to|about] | save the date [for] |
        (mark|update) (my|the) (calendar|diary) [(for|with) [the]] | maybe |
        <making> [me] [a|an|the|this] [new] [recurring|repeating|<gap>] <note> [in|up] [<about>] [the] |
        [a] new <note> [<about>] |
        (reminder|task|event|note to self) (to|for|about|:|-) | reminder | be reminded [to|about|of|that] |
        [i] [really|still|also] (need|have|want|got|ought|would like|am going|plan|try|am supposed) to |
        (id like|id love|ive got|im going|im (supposed|meant|planning|hoping)|im trying) to | (can|could) i (get|have) |
        [(would|do) you] mind (adding|scheduling|putting [in]|booking|reminding me [to|about|of]) [<article>] |
        (i need|i want|id like) to be (reminded|notified|alerted) [to|about|of|that] | let me know (to|about|that) |
        i [really] (must|should|will|gotta|wanna|had better) [probably|really] | id better | ill | gotta | must |
        should | lets |
        let 's | we (need|have) to | (i|we) (have [got]|got) [<article>] | (ive|weve) got [<article>] |
        (note|jot) [down] that |
        there (is|'s) [<article>] | (put|pencil|book|slot|fit|squeeze) (in|me in for|me down for|down) [<article>] |
        pencil | (block|carve) (out|off) [[some] time] [for|to] | set aside [[some] time] [for|to] |
        (add|find|make|block|reserve|schedule|need|i need) [me] [some] time [<gap>] (for me to|for|to) |
        make (room|space) for [<article>]""",
    # Dropped only when the line also says when, since "schedule the dentist" by itself is a thing to do
    "timed_opening": """(add|schedule|mark|set up|enter &(a|an)) [in] [me] [<article>] |
        (put|set|block|reserve|book|plan|hold|keep|spend) [aside|out|off|me] &(<gap>|$) |
        (put|pop|stick|pencil|slot) (a|an) |
        (put|pop|stick) !<particle> &((!<particle> !<gap> TOKEN)+ <gap>) [<article>] |
        i [usually|normally|always] (go|do|play) !to |
        (put|create|make|set|book) (a|an|my) &([<word>] (meeting|appointment|call)) | i need | ^ need &<article> |
        (i want|id like) (a|an) |
        (a|an) !~ &([<gap>] <word>) | (give|get|find) [me] &<gap> | make (room|space) &<gap> | do &<gap> |
        have &<gap> | !^ (do|have|hold) (a|an) |
        (im|i am|we are) [having [<article>]] | were having [<article>] | !^ start &<ing_word>""",
    "ing_word": {"TOKEN": lambda token: token.text.endswith("ing") or None},
    "particle": "away|out|up|on|off|back|down|in|into|together|to",
    "closing": """[many] thanks [a lot|(so|very) much|in advance]|thank you [(so|very) much]|ta|if you dont mind|
        if that 's (ok|okay|alright)|so i dont forget|that would be (great|lovely|good|perfect)|
        thx|cheers|ty|for me|if you can|will you|
        [and] remind me [about it|of it]""",
    "article": "a|an|the|my|our|some",
    # Left hanging where a fact was taken out
    "before_gap": """booked|planned|at|on|for|from|by|and|but|is|of|!^ (a|an)|the|to|it 's|its|it is|<vaguely>|
        starting|scheduled|happening""",
    "preposition": "at|on|from|<vaguely>",
    "after_gap": """for me to|(free|aside|off|out) for|called|named|titled|on|of|for|to|and|but|that|as|is|about|doing|
        there (is|'s) [<article>]|
        i have [<article>]""",
    "link_end": "but|and|then|so|to &<verb>|<is_done>|i (need|have|want|should|must)|remind",
    "link_start": "(the|my|our|a|an) !<edge> !(after|before|for)",
    "verb": """answer|apply|arrange|ask|attend|back up|bake|book|bring|build|buy|call|cancel|change|charge|check|
        choose|clean| clear|collect|confirm|cook|create|decide|decorate|do|draft|drop|edit|email|feed|file|fill|
        find|finish|fix|follow|get|give| go|grab|install|invite|iron|learn|look|mail|make|meditate|meet|message|mow|
        order|organise|organize|pack|pay|phone|pick| plan|post|practice|practise|prep|prepare|print|proofread|put|
        read|register|renew|reply|request|research|reserve|return| review|ring|run|schedule|send|shop|sign|sort|
        start|stretch|study|submit|take|tell|text|tidy|update|upload|visit|walk| wash|watch|water|wrap|write""",
    "occasion": """birthday|bday|anniversary|holiday|holidays|vacation|wedding|conference|festival|retreat|offsite|
        day off|leave|pto|ooo|out of office|trip|graduation|funeral|summit|camp|fair|expo|hackathon|away|
        off work|staying|visiting""",
    "observance": "birthday|bday|anniversary",
    "meeting": """meeting|appointment|class|lecture|workshop|interview|party|concert|shift|seminar|conference|exam|
        webinar""",
    "occasion_end": "$|in|at|to|with|of|for|<sign>",
    "HINT": {
        "morning|breakfast|wake|alarm|sunrise|get up": "am",
        """evening|dinner|supper|drinks|party|movie|movies|cinema|film|concert|gig|pub|bar|theatre|theater|bed|bedtime|
        afternoon|lunch|date night|bbq|barbecue|quiz|opera|karaoke|beers|wind down""": "pm",
        "night": "night",
    },
    "early_riser": "run|jog|yoga|swim|meditate|meditation|flight",
    "known_place": "home|work|office|gym|school|library|university|uni|campus|church|pool|studio|clinic|hospital|park",
    "place_marker": "(at|@) [the]",
}
