"""Campaigns as the page plays them."""

import secrets

from ninecommon.validation import spelled
from ninelives_agents.apps.play.match import Match, Terms
from ninelives_agents.apps.play.matches import Matches
from ninelives_agents.apps.play.progress import Progress, Run
from ninelives_agents.apps.play.roster import chosen_deck
from ninelives_env.campaigns.encounter import Encounter
from ninelives_env.campaigns.loader import Campaign
from ninelives_env.cards.deck_choice import decks_by_seat
from ninelives_env.watching.scene import Json

_RANDOM_SEEDS = 100_000  # short enough to pass on to a friend


def _class_of(deck: str, encounter: Encounter) -> str | None:
    heroes = {found.hero for found in decks_by_seat((deck, deck), encounter.cards)[0]}
    return spelled(heroes.pop()) if len(heroes) == 1 else None


def _encounter_page(encounter: Encounter, run: Run) -> Json:
    """The story is told only as far as the player has got."""
    entry, (opponent, yard_rules) = encounter.entry, encounter.draw(run.seed)
    return {
        "number": encounter.number,
        "chapter": encounter.chapter,
        "title": entry.title,
        "bot": encounter.bot,
        "opponent": opponent.name,
        "class": _class_of(opponent.deck, encounter),
        "yard_rules": yard_rules,
        "conditions": encounter.conditions(),
        "story": entry.story if encounter.number <= run.cleared + 1 else "",
        "says": opponent.says if encounter.number <= run.cleared + 1 else "",
        "ending": entry.ending if encounter.number <= run.cleared else "",
    }


class Journey:
    """One campaign, and the player's run through it."""

    def __init__(self, campaign: Campaign, progress: Progress, matches: Matches) -> None:
        self.campaign, self._progress, self._matches = campaign, progress, matches

    def _is_lost(self, run: Run) -> bool:
        return self.campaign.file.losses is not None and run.losses >= self.campaign.file.losses

    def page(self) -> Json:
        file, encounters = self.campaign.file, self.campaign.encounters
        run = self._progress.runs().get(self.campaign.name)
        page = {
            "name": self.campaign.name,
            **file.model_dump(include={"title", "story", "losses"}),
            "length": len(encounters),
            "needs_deck": any(encounter.deck is None for encounter in encounters),
            "seeded": any(encounter.is_drawn for encounter in encounters),
            "run": run and run.model_dump(exclude={"deck"}) | {"lost": self._is_lost(run)},
        }
        if run is None:
            return page
        reached = encounters[min(run.cleared, len(encounters) - 1)].chapter
        return page | {
            "ending": file.ending if run.cleared >= len(encounters) else "",
            "chapters": [
                {"title": chapter.title, "story": chapter.story if number <= reached else ""}
                for number, chapter in enumerate(file.chapters, 1)
            ],
            "encounters": [_encounter_page(encounter, run) for encounter in encounters],
        }

    def begin(self, seed: int | None, deck: str, pasted: str | None) -> None:
        """A new run, in place of any other, whose open matches are given up."""
        pool = self.campaign.encounters[0].cards
        run = Run(
            seed=secrets.randbelow(_RANDOM_SEEDS) if seed is None else seed,
            deck=chosen_deck(deck, pasted, pool),
        )
        self._matches.concede_campaign(self.campaign.name)
        with self._progress.changing() as runs:
            run.best = runs.get(self.campaign.name, run).best
            runs[self.campaign.name] = run

    def meet(self, number: int, timer: bool) -> Match:
        """The next encounter, or a cleared one for practice. An open attempt is taken up again."""
        campaign = self.campaign
        with self._progress.changing() as runs:
            run = runs.get(campaign.name)
            if run is None or self._is_lost(run):
                raise ValueError("there is no run to go on with: begin a new one")
            if not 1 <= number <= min(run.cleared + 1, len(campaign.encounters)):
                raise ValueError(f"this run has not reached encounter {number}")
            is_next = number > run.cleared
            if is_next and run.match and self._matches.exists(run.match):
                return self._matches.get(run.match)
            encounter = campaign.encounters[number - 1]
            draw = encounter.draw(run.seed)
            practice = "" if is_next else " (practice)"
            terms = Terms(
                opponent=draw.opponent.name,
                bot=encounter.bot,
                title=f"{campaign.file.title}: {encounter.entry.title}{practice}",
                campaign=campaign.name,
                encounter=number,
                timer=timer,
            )
            # The page knows the run's seed, so the shuffle must not come from it.
            match = self._matches.start(encounter.game(None, run.deck, draw), terms)
            if is_next:
                run.match = match.key
        return match
