"""The English words around a title: those that only look like facts, those to drop, and those that give a hint."""

from core.language.grammar.engine import Table
from core.language.grammar.facts import FILLER, TITLE_WORDS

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
    <priority> (mail|boarding|pass|queue) | midnight (mass|snack|feast) | 24 [-] hour | per day &<word> !<pause>"""

TABLE: Table = {
    "PHRASE": {
        _LOOK_ALIKES: TITLE_WORDS,
        """(to|in|on|into|onto) (my|the|our) (calendar|schedule|agenda|diary|planner|[<to_do>|task]
        list|tasks|todos)""": FILLER,
        "please | !^ [and] (set|add|create) [a] reminder &<pause>": FILLER,
        """((remind|alert|notify) me|set a reminder) (LENGTH|DAY_COUNT) (before|ahead of|prior to) &(<word>+
        CLOCK)""": FILLER,
        "<to_do> :": {"kind": "todo"},
        "habit : | as a habit": {"kind": "habit"},
    },
    "label": """chapter|chapters|ch|page|pages|pp|room|gate|platform|terminal|floor|level|lesson|lessons|unit|
        module|part| episode|season|volume|vol|issue|ticket|bug|pr|number|question|questions|problem|problems|
        exercises|set|step|phase| grade|year|figure|table|slide|section|sections|act|route|highway|apartment|apt|
        suite|building|size|iphone|windows| formula|sprint|round|draft|assignment|lab|lecture|week|day""",
    "street": "street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|square",
    "title_noun": "shift|shifts|bus|train|news|paper|class|routine|bag|trip|pill|pills|report|rota",
    "to_do": "todo|to [-] do",
    # What can follow a time or day, as opposed to a noun that the number or word belongs to
    "pause": """<edge>|<digits>|at|@|on|in|for|with|w|from|to|by|until|before|after|and|but|or|about|around|between|
        every|each|daily|today|tomorrow|tonight|this|next|please|noon|sometime|urgent|high|low|that|i|remind|
        WEEKDAY|PART|<repeating>|SPELLED|half|quarter|`~`""",
    "greeting": """(hey|hi|hello|ok|okay) [!<verb> !<pause> <word>] | olly | alexa | siri | dayloom | oh | so |
        also | and | um | uh | just | kindly | now | then | (can|could|would|will) (you|u) |
        (i want|i need|id like|i would like) you to""",
    "note": """reminder|reminders|alert|alarm|notification|[calendar] (event|entry)|task|<to_do>|item|habit|note""",
    "making": "set [up]|add|create|make|put [in]|schedule|give me|send me|enter|place|i (need|want)|(id|i would) like",
    "about": "to|for|about|of|that|called|named|titled|saying|regarding|:",
    "opening": """<greeting> | (remind|remember|notify|alert|tell|ping) me [to|about|of|that|for] |
        remind [to|about|of] |
        (remember|dont forget|do not forget|dont let me forget|make sure|be sure) (to|that|about|i) | dont forget |
        <making> [me] [a|an|the|this] [new] [recurring|repeating] <note> [<about>] | [a] new <note> [<about>] |
        (reminder|task|event|note to self) (to|for|about|:|-) | reminder | be reminded [to|about|of|that] |
        [i] [really|still|also] (need|have|want|got|ought|would like|am going|plan|try|am supposed) to |
        (id like|ive got|im going) to | i [really] (must|should|will|gotta|wanna) | ill | gotta | must | should | lets |
        let 's | we (need|have) to | (i|we) (have [got]|got) [<article>] | ive got [<article>] |
        there (is|'s) [<article>] | (put|pencil|book|slot|fit|squeeze) (in|me in for|me down for|down) [<article>] |
        pencil | (block|carve) (out|off) [[some] time] [for|to] | set aside [[some] time] [for|to] |
        (add|find|make|block|reserve|schedule|need|i need) [me] [some] time (for|to) |
        make (room|space) for [<article>]""",
    # Dropped only when the line also says when, since "schedule the dentist" by itself is a thing to do
    "timed_opening": """(add|schedule|mark|set up) [in] [me] [<article>] |
        (put|set|block|reserve|book|plan) &(<gap>|$) | (put|pop|stick|pencil|slot) (a|an) |
        !^ put !<particle> &(<word>+ <gap>) !(<word>+ <particle>) | i (go|do|play) !to |
        (put|create|make|set|book) (a|an|my) &([<word>] (meeting|appointment|call)) | i need |
        (a|an) !~ &([<gap>] <word>) | (give|get|find) me &<gap> | make (room|space) &<gap> | do &<gap> | have &<gap>""",
    "particle": "away|out|up|on|off|back|down|in|into|together|to",
    "closing": """thanks [a lot]|thank you|thx|cheers|ty|for me|if you can|will you|[and] remind me [about it|of it]""",
    "article": "a|an|the|my|our|some",
    # Left hanging where a fact was taken out
    "before_gap": """booked|planned|at|on|for|from|by|and|but|is|of|!^ (a|an)|the|to|it 's|its|it is|<vaguely>|
        starting|scheduled|happening""",
    "preposition": "at|on|from|<vaguely>",
    "after_gap": """called|named|titled|on|of|for|to|and|but|that|as|is|about|doing|there (is|'s) [<article>]|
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
        day off|leave|pto|ooo|out of office|trip|graduation|funeral|summit|camp|fair|expo|hackathon|away""",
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
