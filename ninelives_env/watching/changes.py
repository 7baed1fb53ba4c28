"""What differs between two scenes, in words and as marks to float over the table."""

from collections import Counter
from dataclasses import dataclass, field

from ..engine.verbs import Verb
from .card_changes import card_changes
from .scene import Json
from .wording import SIDES, Voices, listed, other, spot_name

_HARMING = (None, Verb.DAMAGE, Verb.HEAL, Verb.SPLIT, Verb.STRIKE)
_PURR = ((Verb.GAIN_PURR, "purr", "purr"), (Verb.GAIN_MAX_PURR, "max_purr", "maximum purr"))


def minions_of(scene: Json, side: str) -> dict[int, tuple[int, Json]]:
    """Each with its lane, by id."""
    return {m["id"]: (lane, m) for lane, m in enumerate(scene[side]["lanes"]) if m}


def _trait_names(holder: Json) -> list[str]:
    """A boon is told as the keyword or the numbers that it brings."""
    texts = [grant["text"].removesuffix(".") for grant in holder["grants"] if not grant["is_boon"]]
    return [*holder["keywords"], *(f'"{text}"' for text in texts)]


@dataclass
class Changes:
    """`verb` is that of the effect step between the scenes, if one ran."""

    before: Json
    after: Json
    voices: Voices
    verb: Verb | None = None
    is_open: bool = True  # both seats can tell that the step ran
    told: set[str] = field(default_factory=set)  # spots and topics that a line covers already
    lines: list[Json] = field(default_factory=list)
    marks: list[Json] = field(default_factory=list)

    def say(self, side: str | None, text: str, kind: str = "effect") -> None:
        self.lines.append({"side": side, "text": text, "kind": kind})

    def does(self, side: str, action: str, kind: str = "effect") -> None:
        self.say(side, self.voices.does(side, action), kind)

    def mark(self, spot: str, text: str, tone: str) -> None:
        self.marks.append({"spot": spot, "text": text, "tone": tone})

    def _stats(self, old: Json, new: Json, spot: str) -> list[str]:
        attack, full, health = (new[key] - old[key] for key in ("attack", "full_health", "health"))
        if attack or full:
            self.mark(spot, f"{attack:+}/{full:+}", "good" if attack + full > 0 else "plain")
            return [f"is now {new['attack']}/{new['health']}"]
        if health > 0:
            self.mark(spot, f"+{health}", "good")
            return [f"heals {health}"]
        if health < 0 and self.verb != Verb.DESTROY and spot not in self.told:
            self.mark(spot, str(health), "hurt")
            return [f"loses {-health} health"]
        return []

    def _traits(self, old: Json, new: Json, spot: str) -> list[tuple[str, str]]:
        """Each change to the keywords and grants of a minion or an owner: a verb, and the rest."""
        before, after = map(_trait_names, (old, new))
        gained = list((Counter(after) - Counter(before)).elements())
        if keywords := [word for word in gained if word in new["keywords"]]:
            self.mark(spot, listed(keywords), "good")
        lost = (Counter(before) - Counter(after)).elements()
        return [("gain", listed(gained))] * bool(gained) + [("lose", word) for word in lost]

    def _standing(self, side: str, old: Json, new: Json, lane: int) -> list[str]:
        spot = spot_name(side, lane)
        if old["name"] != new["name"]:
            return [f"becomes {new['name']}"]
        news = self._stats(old, new, spot)
        if new["silenced"] > old["silenced"]:
            self.mark(spot, "silenced", "plain")
            return [*news, "is silenced"]
        for verb, what in self._traits(old, new, spot):
            was_hit = self.verb in _HARMING and new["health"] == 1
            saved = (verb, what) == ("lose", "Nine Lives") and was_hit
            news.append("is saved by Nine Lives" if saved else f"{verb}s {what}")
        if (new["asleep"], new["deep_sleep"]) > (old["asleep"], old["deep_sleep"]):
            news.append("is put to sleep")
        elif old["asleep"] > new["asleep"] and self.verb == Verb.WAKE_UP:
            news.append("wakes")
        return news

    def _board(self, side: str) -> None:
        was, now = minions_of(self.before, side), minions_of(self.after, side)
        was_theirs, now_theirs = (minions_of(s, other(side)) for s in (self.before, self.after))
        for key, (lane, minion) in was.items():
            if key in now:
                news = self._standing(side, minion, now[key][1], now[key][0])
                news += [f"moves to lane {now[key][0] + 1}"] * (now[key][0] != lane)
            elif key in now_theirs:
                news = [f"changes sides, to lane {now_theirs[key][0] + 1}"]
                self.mark(spot_name(side, lane), "", "gone")
            else:  # the dead leave after a step, never in one
                news = ["falls" if self.verb is None else "leaves its lane"]
                self.mark(spot_name(side, lane), "", "gone")
            if news:
                self.say(side, f"{self.voices.thing(side, minion['name'])} {listed(news)}")
        for key, (lane, minion) in now.items():
            if key not in was:
                self.mark(spot_name(side, lane), "", "new")
                if "board" not in self.told and key not in was_theirs:
                    name = self.voices.thing(side, minion["name"])
                    self.say(side, f"{name} comes out in lane {lane + 1}")
        parts = zip(self.before[side]["parts"], self.after[side]["parts"], strict=True)
        for lane, (old, new) in enumerate(parts):
            if new and new != old:
                part = self.voices.thing(side, f"lane {lane + 1}")
                self.say(side, f"{part} holds a +{new[0]}/+{new[1]} Spare Part")

    def _owner(self, side: str) -> None:
        old, new = self.before[side], self.after[side]
        lives, wake = new["lives"] - old["lives"], new["wake"] - old["wake"]
        if armour := new["armour"] - old["armour"]:
            if not lives:
                self.mark(side, f"{armour:+} armour", "good" if armour > 0 else "plain")
            self.does(side, f"{'gain' if armour > 0 else 'lose'} {abs(armour)} armour")
        for verb, what in self._traits(old, new, side):
            self.does(side, f"{verb} {what}")
        if lives and side not in self.told:
            self.mark(side, f"{lives:+}", "good" if lives > 0 else "hurt")
            cause = " to fatigue" * (new["fatigue"] > old["fatigue"])
            amount = f"{abs(lives)} {'life' if abs(lives) == 1 else 'lives'}"
            self.does(side, f"{'regain' if lives > 0 else 'lose'} {amount}{cause}")
        if wake and self.verb == Verb.ADD_WAKE:
            self.say(side, f"{self.voices.thing(side, 'Wake')} rises to {new['wake']}")
        if wake and self.verb is None and new["deck_size"] > old["deck_size"]:
            self.say(
                side, f"Dumpster puts the fallen minion under {self.voices.thing(side, 'deck')}"
            )
        for gaining, key, name in _PURR:
            if self.verb == gaining and (more := new[key] - old[key]):
                self.does(side, f"{'gain' if more > 0 else 'lose'} {abs(more)} {name}")
        if self.verb == Verb.READY_POWER and old["power_used"] > new["power_used"]:
            self.say(side, f"{self.voices.thing(side, 'power')} is ready again")
        if new["light_held"] > old["light_held"]:
            self.say(side, f"the light will stay after {self.voices.thing(side, 'next bell')}")

    def _costs_changed(self) -> bool:
        """A card beyond the basic words may have a hidden condition, so only the scenes tell."""
        before, after = (
            [card and card["cost"] for side in SIDES for card in scene[side]["hand"]]
            for scene in (self.before, self.after)
        )
        return self.verb in (Verb.CHANGE_COST, Verb.SET_COST) and (self.is_open or before != after)

    def describe(self) -> None:
        before, after = self.before, self.after
        if after["turn"] != before["turn"]:
            self.say(after["active"], f"Turn {after['turn']}", "turn")
        for side in SIDES:
            self._board(side)
            self._owner(side)
            for action in card_changes(before[side], after[side], self.verb, self.told):
                self.does(side, action)
        if after["light"] != before["light"]:
            self.say(None, f"the light moves to lane {after['light'] + 1}")
        if self.verb == Verb.CANCEL:
            self.say(None, "the spell is cancelled")
        if self._costs_changed():
            self.say(None, "costs in hand change")
        if (result := after["result"]) != before["result"]:
            if result in SIDES:
                self.does(result, "win", "end")
            else:
                self.say(None, "a draw" if result == "draw" else "cut off, with no winner", "end")
