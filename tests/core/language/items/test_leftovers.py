import pytest

from core.language.items.reader import read
from tests.support.sentences import NOW


@pytest.mark.parametrize(
    "marked",
    [
        "mow the lawn saturday [unless it rains]",
        "bring the washing in [if it rains]",
        "water the ferns [every few days]",
        "descale the kettle [every so often]",
        "yoga every tuesday [10 times]",
        "physio [for 6 sessions] every tuesday",
        "standup every weekday [except bank holidays]",
        "gym tomorrow [and friday]",
        "vet at 3 [or 4]",
        "essay 2h [3h]",
        "bake 30 min, wait [10 min]",
        "plant bulbs [next autumn]",
        "pay the tax [by Q3]",
        "report [by week 12]",
        "ring dad [in a few weeks]",
        "audit [takes 3 working days]",
        "revise daily [until the exam]",
        "viva friday at 3, [remind me an hour before]",
        "call Bob [in 1 day 2 hours]",
        "call Bob [30 minutes before 5pm]",
        "call Bob [at 10 to 8]",
        "call Bob [22 next month]",
        "call Bob [23rd]",
        "[23rd] call Bob",
        "call Bob [18.45]",
        "call Bob [1400-1530]",
        "[雨なら]土曜に買い物",
        "[내년에] 여권 갱신",
        "[음력] 5월 3일 제사",
        "[내일이나 모레] 세차",
        "[祝日以外]毎日散歩",
        "[夏までに]5キロ痩せる",
    ],
)
def test_words_that_were_not_used_are_asked_about_and_can_be_kept(marked):
    text, words = marked.replace("[", "").replace("]", ""), marked[marked.index("[") + 1 : marked.index("]")]
    reading = read(text, NOW)
    assert [text[start:end] for start, end in reading.unused] == [words]
    assert not reading.items and f"“{words}”" in reading.error
    assert words in read(text, NOW, reading.unused).item.title


@pytest.mark.parametrize(
    "title",
    [
        *("Q3 report", "read chapter 4", "Sunday roast recipe", "call May", "buy 2 lamps", "spring cleaning"),
        *("read every chapter", "ask Bob if he is coming", "fix the if statement", "email Kim about next year"),
        *("work on 1099", "end of year report", "buy 5m HDMI cable", "read The 13th Tale", "plan next week"),
        *("28 Days Later", "watch 28 days later", "send the Friday file", "Tom's 21st", "2nd call", "pay Bob $18.45"),
        *("call Tomo", "lunch with Sundar", "buy flowers for Mother's Day", "send Bob a reminder about the rent"),
    ],
)
def test_an_ordinary_title_is_left_alone(title):
    assert read(title, NOW).item.title == title


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dentist Wed 16 at 9:30", "16 March 2027 is a Tuesday, not a Wednesday"),
        ("reports, 15 min each", "Say how many"),
        ("chapter 3 exercises, 10 min each", "Say how many"),
    ],
)
def test_half_a_fact_is_not_guessed(text, cause):
    assert cause in read(text, NOW).error
