"""The English words that tell what a request is after, wherever in it they stand."""

from core.language.requests.english.verbs import inflected

_MOVING = "move shift push reschedule happen start begin squeeze tackle shove bump schedule switch rebook suit wait"
# These are nouns too, as in "park run", so they count only before their object.
_PLACING = "slot chuck pop change kick punt nudge drag roll carry park relocate transfer plan fit stick throw"
_SKIPPING = "skip ditch cancel bail scratch axe nix pause suspend"
_DELETING = "delete remove scrap erase"

ITEM_CUES = {
    "why": "why|whyd|whys|how come|reason|(what 's|whats) (with|up with|the (deal|logic|idea) (with|behind))|explain",
    "when": "when|what time|what day|which day",
    "not": """not|no|cant|cannot|wont|dont|isnt|arent|unable|(wont|not) be able|without|aint|
        no (way|chance|time|energy)|(cant|cannot) (be (bothered|arsed)|face|manage|deal with)|
        not (feeling|up (for|to)|in the mood)|dont (feel (like|up to)|fancy|have (time|the (time|energy)))|
        too (tired|busy|sore|knackered|exhausted|lazy)""",
    "skip": f"""{inflected(_SKIPPING)}|drop|dropping|a (miss|rest|pass)|(pass|passing|flake|flaking) on|
        (to|will|ill|gonna) miss|missing|(sit|sitting|leave|leaving) out|(blow|blowing) off|
        (a|day|night) (break|off) from|rain check|a no [[-] go]|(forget|screw|sod|stuff) [about]|
        (is|'s|are) out &DAYS""",
    "delete": f"""{inflected(_DELETING)}|gone|irrelevant|obsolete|pointless|^ (lose|bin|trash|abandon|kill)|
        (get|got) rid|(off|from) <my_list>|stop (reminding|nagging|bugging) me|(permanently|for good) &<finished>|
        (no longer|not) (needed|necessary|relevant|required|a thing)|(can|has to|must) go &<finished>|
        (no longer|dont) (want|need|wish) [to] [do|go to] &(<anything> (anymore|any more))|no longer (want|need)""",
    "done": """done|finished|completed|complete|did|wrapped [up]|knocked (out|off)|handled|sorted [out]|submitted|
        been (sent|paid)|filed|delivered|handed in|taken care of|dealt with|(crossed|ticked|checked) off|over with|
        smashed|nailed|crushed|aced|(polished|finished) off|(banged|cranked|churned|bashed) out|shipped|in the bag|
        behind me|done and dusted|a wrap|✓|✔|✅""",
    "due": "due|[a] (deadline|due date)|(be|handed|hand|turned|go) in|ready|(submit|deliver)",
    "high": """(takes|has|gets|take) (<priority>|precedence)|crucial|vital|essential|asap|pressing|a must|prioritise|
        prioritize|urgent|important|critical|(top|high|highest|higher|first|main|number one) <priority>|
        <priority> [:] (high|top|up|one|1)|(a|the|my) <priority>|up in <priority>|matters [the] most|
        (cant|cannot) wait !for|[the] (top|front) of (<my_list>|the (pile|queue))|on fire|
        (more (important|urgent)|[a] higher <priority>) than <anything> &<finished>|more of a <priority>|
        (before|above|over|ahead of) (everything|anything) [else]""",
    "low": """unimportant|(low|lowest|lower) <priority>|<priority> [:] (low|down)|down in <priority>|no (rush|hurry|
        stress|pressure)|
        back burner|nice to have|less of a <priority>|
        (less (important|urgent)|[a] lower <priority>) than <anything> &<finished>|
        (not|less|least|isnt|arent|no longer) [that|so|very|as] (urgent|important|a <priority>|pressing|essential|
        critical)|
        (doesnt|dont|does not) matter|(no|not a) (big deal|biggie)|optional|
        [the] bottom of (<my_list>|the (pile|queue))|whenever""",
    "normal": "[back to] (normal|medium|regular|default) <priority>|<priority> [back] [to|:] (normal|medium)",
    "vaguely": "a (bit|little|touch|tad)|slightly|somewhat",
    "lock": f"""{inflected("pin lock stay freeze anchor")}|fixed|frozen|in stone|(nail|nailed|bolt) down|hands off|
        (doesnt|does not|mustnt|must not|cant|cannot|shouldnt|wont|never) [get|be] (move|moves|moved|budge|change|
        shift)|
        (dont|do not|never) [ever|you dare] (move|touch|shift|mess with)|stop (moving|shifting|shuffling)|immovable|
        non [-] negotiable|(at|in) its (current|present) (time|slot|place|spot)""",
    "unlock": """free to (move|shift|reschedule)|(doesnt|does not|dont) (have|need) to (stay|be (fixed|pinned|locked))|
        flexible|movable|unpinned|unlocked|float|(wherever|anywhere) [you (like|want)]""",
    "later": f"later|back|{inflected('delay postpone defer')}",
    "earlier": "earlier|sooner|forward",
    "longer": f"longer|more !(like|of)|extra|another|additional|add|tack|{inflected('extend lengthen')}",
    "shorter": f"shorter|less|fewer|quicker|{inflected('shave')}",
    "brief": "short|quick|brief",
    "double": "twice as (long|much [time])|double [the time]|doubled",
    "halve": "half (as long|the time)|halved",
    "total": "more (like|of)|in total|total|altogether|, (like|about|maybe|say) &(SPAN <finished>)",
    "size": f"""
        {inflected("take last need shorten cut trim squish shrink compress cap limit allow allocate reserve require")}|
        ^ block|eat|long|only|<at_most>|at least|decrease|increase|give|spend|enough|plenty|set aside|length|
        duration|estimate|max|tops|do it|bump""",
    "set": "be|should|must|(has|have|needs) to|set|update|change|adjust|edit|modify|alter|amend|correct|make",
    "instead": "instead",
    "elsewhen": "(another|some other|a different) (day|time)",
    "split": """in (stages|pieces|chunks|bits|parts)|bit by bit|(split|broken|break|chopped) up""",
    "move": f"""{inflected(_MOVING)}|slide|sliding|({inflected(_PLACING)}) &(<the>|it|in|over|to)|
        ^ (throw|chuck|pop|stick|slot|kick|punt|nudge|drag|relocate)|
        (instead of|rather than|, not) (TIMING|HOUR) &<finished>|works|fit|go|goes|do !one|doing|put|putting|get|
        keep|hit|
        prefer|rather|better|want|have|out of the way|try|leave|save|hold off|aim|make it|how about|sounds""",
}

DAY_CUES = {
    "free": """free|clear|cleared|empty|blocked|unscheduled|nothing|unavailable|to myself|not available|
        open &<finished>|blank|
        (wont|cant) (be available|do anything)|off limits|sacred|
        (scrap|wipe|cancel|bin|ditch|scratch|kill|nuke) &(<things>|TIMING|my|the)|
        (out of (town|action)|away|tied up|off the grid)|[a] write [-] off|hands off|alone|no tasks""",
    "off": "off|no [more] work|holiday|vacation|pto|annual leave|(not|wont be) working|ooo|personal day",
    "sick": """sick !of|(im|am|feel|feeling) [<a_bit>] (ill|poorly|awful|terrible|dreadful|lousy)|unwell|flu|fever|
        migraine|headache|under the weather|[a] cold|covid|food poisoning|(stomach|tummy) (bug|flu)|sore throat|
        throwing up|(call|calling|called) in""",
    "late": """late|behind|overran|overrunning|(ran|running|went) (over|long)|delayed|delay|held up|lost|overslept|
        slept (in|through my alarm)|(missed|miss) (my|the) (bus|train)|slipped|slipping""",
    "light": """<lighter>|<tired>|lighten|essentials|too (much|hard|heavy|packed|full|intense)|breather|lightly|gently|
        (tone|dial|scale|pare|thin|cut|ease) [it|things] (down|back|out|off|up)|[cut me] some slack|(kind|nice) to me|
        mercy|(running|run) on (empty|fumes)|(dont|do not) have (it in me|the energy)|
        (no|low|zero|out of) (energy|steam|gas)|low [-] (key|energy)|minimum|minimal|easy does it|struggling|
        (rough|bad|sleepless) night|brain [is|'s] (mush|fried|dead|fog|foggy)|(cant|cannot) (cope|face|handle|keep up)|
        dont (overload|overwork|push) me|less|fewer|(reduce|cut|lower) &([my|the] (load|workload|<plan>))""",
    "meals": """[dont let me] forget to eat|eat|(for|about) (eating|food)|meal (break|breaks|time|times|slots)|
        meals|mealtimes|
        (no|wheres|where 's|where is|missing|forgot) [my] (lunch|dinner|breakfast)""",
    "between": """between [my|the|all] events|between|in between|apart|(dont|stop|not|
        no) [<word>] [<things>] back [-] to [-] back""",
    "around": "around|before and after|(either|each|both) (side|sides)",
    "before": "before|ahead of|prior to",
    "after": "after|following",
    "meetings": "<meetings>|call",
    "cap": "cap|limit|<at_most>|ceiling|tops|all i can (do|manage|handle|take)|enough",
    "focus": "<focus>",
    "end": """make sure <things> (is|'s|are) (done|finished)|(finish|finished|done|end|ends|ending|stop|stopping|
        wrap up|wrapped up|quit|over) [working|work] !<the>|
        (finish|end) (my|the) day|(to be|get|go|head) home|off the clock""",
    "start": """(start|starting|starts|begin|beginning) [(my|the) day] [late|later]|(late|later|slow) start|
        lie [-] in|sleep in""",
    "undo": "undo|revert|reverse",
}

FILLERS = """job|task|youre|exactly|ok|okay|fine|good|best|ideally|closer to|roughly|onto|i|im|ill|id|ive|we|were|
weve|you|me|it|
    its|my|the|that|thats|this|is|'s|are|am|was|been|being|has|had|will|would|should|can|could|must|might|super|
    going|gonna|
    gotta|wanna|to|for|of|on|at|by|in|with|until|up|down|all|most|thing|so|just|really|actually|probably|maybe|
    definitely|about|like|now|please|think|guess|reckon|turns out|looks like|seems|finally|already|got|let|lets|there|
    theres|work &(on|better|best)|time|giving|way|a lot|much|quite|honestly|well|those|these|theyre|them|kinda|
    basically|totally|
    officially|anymore|any more|some|after all|make sure|feel|decided|afraid|sadly|yeah|right|over|our|us|whole|easier|
    (start|starting) time|date|day|status|as|,|`!`|?|(.|-|:) !(~ <digits>)"""

DAY_FILLERS = """<a_bit>|<things>|<plan>|<slack>|keep|leave|make|need|needs|want|have|give|gimme|take|taking|stay|
    staying|feeling|be|get|go|put|add|any|a|an|entire|day|home|bed|down with|came|coming|come|woke|running|schedule|
    traffic|stuck|train|bus|
    to (breathe|rest|reset|stretch|recover|decompress|prep|prepare|get ready|unwind|regroup|write up notes|myself)|say|
    last (change|one|thing|step|edit)|did|change|and|sure|room|air|(a|per|each) day|always|each|every|build|fit|
    plan|include|remember|proper|load|
    workload|work|one|bit|caught|mark|block|out|booked|pad|padding|set|daily|dont forget|least|each other|time"""
