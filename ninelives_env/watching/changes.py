"""What differs between two scenes, in words and as marks to float over the table."""

from dataclasses import dataclass, field

from ..engine.verbs import Verb
from .scene import Json
from .wording import SIDES, Voices, listed, spot_name

_DIG_SOURCES = {
    "dump": "the dump",
    "deck": "the deck",
    "enemy_deck": "the enemy's deck",
    "fallen": "the fallen",
    "items": "the items",
}


def minions_of(scene: Json, side: str) -> dict[int, tuple[int, Json]]:
    """Each with its lane, by id."""
    return {m["id"]: (lane, m) for lane, m in enumerate(scene[side]["lanes"]) if m}


@dataclass
class Changes:
    """`verb` is that of the effect step between the scenes, if one ran."""

    before: Json
    after: Json
    voices: Voices
    verb: Verb | None = None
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

    def _standing(self, side: str, old: Json, new: Json, lane: int) -> list[str]:
        spot = spot_name(side, lane)
        if old["name"] != new["name"]:
            return [f"becomes {new['name']}"]
        news = self._stats(old, new, spot)
        if new["silenced"] > old["silenced"]:
            self.mark(spot, "silenced", "plain")
            return [*news, "is silenced"]
        if gained := [word for word in new["keywords"] if word not in old["keywords"]]:
            self.mark(spot, listed(gained), "good")
            news.append(f"gains {listed(gained)}")
        for word in (word for word in old["keywords"] if word not in new["keywords"]):
            saved = word == "Nine Lives" and new["health"] == 1
            news.append("is saved by Nine Lives" if saved else f"loses {word}")
        if (new["asleep"], new["deep_sleep"]) > (old["asleep"], old["deep_sleep"]):
            news.append("is put to sleep")
        return news

    def _board(self, side: str) -> None:
        was, now = minions_of(self.before, side), minions_of(self.after, side)
        for key, (lane, minion) in was.items():
            if key in now:
                news = self._standing(side, minion, now[key][1], now[key][0])
                news += [f"moves to lane {now[key][0] + 1}"] * (now[key][0] != lane)
            else:  # the dead leave after a step, never in one
                news = ["falls" if self.verb is None else "leaves its lane"]
                self.mark(spot_name(side, lane), "", "gone")
            if news:
                self.say(side, f"{self.voices.thing(side, minion['name'])} {listed(news)}")
        for key, (lane, minion) in now.items():
            if key not in was:
                self.mark(spot_name(side, lane), "", "new")
                if "board" not in self.told:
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
        if lives and side not in self.told:
            self.mark(side, f"{lives:+}", "good" if lives > 0 else "hurt")
            cause = " to fatigue" * (new["fatigue"] > old["fatigue"])
            amount = f"{abs(lives)} {'life' if abs(lives) == 1 else 'lives'}"
            self.does(side, f"{'regain' if lives > 0 else 'lose'} {amount}{cause}")
        if wake and self.verb == Verb.ADD_WAKE:
            self.say(side, f"{self.voices.thing(side, 'Wake')} rises to {new['wake']}")
        if new["purr"] > old["purr"] and self.verb == Verb.GAIN_PURR:
            self.does(side, f"gain {new['purr'] - old['purr']} purr")
        if new["light_held"] > old["light_held"]:
            self.say(side, f"the light will stay after {self.voices.thing(side, 'next bell')}")

    def _cards(self, side: str) -> None:
        old, new = self.before[side], self.after[side]
        if gained := new["hand"][len(old["hand"]) :]:
            verb = (
                "draw" if new["deck_size"] < old["deck_size"] and self.verb != Verb.DIG else "get"
            )
            unseen = gained.count(None)
            names = [card["name"] for card in gained if card]
            names += [f"{unseen} cards" if unseen > 1 else "a card"] * (unseen > 0)
            if "hand" not in self.told:
                self.does(side, f"{verb} {listed(names)}")
        if (items := new["items"][len(old["items"]) :]) and "hand" not in self.told:
            self.does(side, f"put {listed([item['name'] for item in items])} on the plank")
        if new["shown"] != old["shown"] and "shown" not in self.told:
            burnt = new["shown"][min(len(old["shown"]), len(new["shown"]) - 1) :]
            self.does(side, f"burn {listed(burnt)}, for want of room")
        opened = new["dig"] and (not old["dig"] or new["waiting_digs"] != old["waiting_digs"])
        if opened and len(new["waiting_digs"]) <= len(old["waiting_digs"]):
            self.does(side, f"dig in {_DIG_SOURCES[new['dig_source']]}")

    def describe(self) -> None:
        before, after = self.before, self.after
        if after["turn"] != before["turn"]:
            self.say(after["active"], f"Turn {after['turn']}", "turn")
        for side in SIDES:
            self._board(side)
            self._owner(side)
            self._cards(side)
        if after["light"] != before["light"]:
            self.say(None, f"the light moves to lane {after['light'] + 1}")
        if self.verb == Verb.CANCEL:
            self.say(None, "the spell is cancelled")
        if self.verb == Verb.CHANGE_COST:
            self.say(None, "costs in hand change")
        if (result := after["result"]) != before["result"]:
            if result in SIDES:
                self.does(result, "win", "end")
            else:
                self.say(None, "a draw" if result == "draw" else "cut off, with no winner", "end")
