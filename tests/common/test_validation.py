import pytest

from ninecommon.validation import nearest, printable, unknown

KNOWN = ["heal", "damage", "greedy", "nine_lives", "ninetales", "Moth Watcher", "learning_rate"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hael", "heal"),
        ("DAMGE", "damage"),
        ("Nine Lifes", "nine_lives"),
        ("9tales", "ninetales"),
        ("Moth", "Moth Watcher"),
        ("healing", None),
        ("steal", None),
        ("deal", None),
        ("runs/frist/policy", None),
        ("runs/greedy", None),
        ("lr", None),
        ("", None),
    ],
)
def test_only_a_near_name_is_suggested(typed, meant):
    assert nearest(typed, KNOWN) == meant
    assert ("nearest" in unknown("word", typed, KNOWN)) == bool(meant)


def test_text_for_a_terminal_loses_only_what_it_would_obey():
    assert printable("a\x1b[2J\x9b\r\n\u202e\udc80") == "a?[2J?????"
    assert printable("a\x07\n\tb", lines=True) == "a?\n        b"
    ordinary = "Пыж \U0001fae8 \U0001f408\u200d\u2b1b \u05d7\u200f"
    assert printable(ordinary) == ordinary


def test_the_only_option_is_given_though_it_is_not_near():
    assert unknown("option", "seconds", ["rollouts"]).endswith("'seconds' (one of: rollouts)")
