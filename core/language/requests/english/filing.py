"""English requests about projects, subtasks and tags."""

from functools import partial

from core.domain.item import Item
from core.language.engine.parser import Table, same
from core.language.requests import values as v
from core.language.requests.meanings import flipped
from core.language.requests.pieces import Here, thing

_OF_A_PROJECT = ("title", "id", "created", "area", "due")


def _new_project(item: Item) -> v.NewProject | None:
    """With a length or a time, it is a ToDo that begins with these words."""
    plain = item == Item(**{name: getattr(item, name) for name in _OF_A_PROJECT})
    return v.NewProject(item.title, item.area, item.due) if plain else None


def _into(target: v.Target, name: str) -> v.Refile:
    return v.Refile(target, v.Target(f"project {name}"))


TABLE: Table = {
    "REQUEST": {
        """[create|add|make|start|set up|open] [a] [new] project (called|named|titled|:) ITEM |
        ([create|add|make|start|set up|open] [a] new|create [a]|(add|make|start) a) project !<project_paper> ITEM""": (
            _new_project
        ),
        "[add|create] [a] [new] <subtask> (to|for|under|of) NAMED (:|,|-) ITEM": v.AddPart,
        "(put|move|file) THING (in|into|to|under) PROJECT": lambda target, name: v.Refile(target, project=name),
        "(make|turn) THING [into] [a] (<subtask>|part|step) (of|under|for) THING": v.Refile,
        "(untag|un - tag) THING [as|from] HASHTAGS": partial(v.Tag, remove=True),
        "untag THING": lambda target: v.Tag(target, (), True),
        "(remove|drop|delete|take) TAGS (from|off) THING": lambda tags, target: v.Tag(target, tags, True),
        "(take|remove|move|pull) THING (out of|from) (PROJECT|(its|the) (project|parent))": (
            lambda target, _: v.Refile(target)
        ),
    },
    "LOOSE_REQUEST": {
        """(tag|label|mark|file|put|move|add) THING [as|with|in|into|to|under] HASHTAGS |
        (tag|label) THING (as|with) TAG_WORD""": v.Tag,
        "add TAGS to THING": lambda tags, target: v.Tag(target, tags),
        "(add THING to|THING (belongs (to|in)|goes in|(is|'s) (in|part of))) PROJECT": _into,
        "(put|move|file) THING (in|into|to|under) DEFINITE": _into,
        """(put|move|nest) THING (under|beneath|below) THING |
        THING (is|'s) [a] (<subtask>|part|step) of THING""": v.Refile,
        "(add|create) [a] [new] <subtask> PART_ITEM (to|for|under) THING": flipped(v.AddPart),
        """when (will|does|is) NAMED [going to] [be] (done|finished|finish|ready|complete) |
        how (is|'s) NAMED (going|doing|coming along) | hows NAMED (going|doing|coming along) |
        (<what_is> the status|status) (of|on) NAMED |
        <what_is> (left|open|still to do) (in|on|for|of) &<a_group> NAMED |
        (<what_is> in|show [me]|list) &<a_group> NAMED""": v.OnTrack,
    },
    "THING": {"&<whole_group> NAME": thing},
    "PART_ITEM": {"HERE TOKEN+ &(to|for|under)": Here.item},
    "PROJECT": {"[<the>] project NAME | <the> NAME project": same},
    "HASHTAG": {"HERE # (~ !(,|#) TOKEN)+ !(~ (<word>|<digits>))": Here.words},
    "HASHTAGS": {"(HASHTAG [,|and])+": tuple},
    "TAG_WORD": {"HERE !(<area>|<someday>|PRIORITY|done|#) TOKEN": lambda here, token: (here.words([token]),)},
    "TAGS": {"[the] [tag|tags] HASHTAGS [tag|tags] | [the] tag TAG_WORD | the TAG_WORD tag": same},
}
