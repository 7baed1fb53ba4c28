"""Finding and checking a campaign: a folder with `campaign.yaml`, and perhaps `decks`."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path

from ninecommon.deck_file import deck_text
from ninecommon.formats import read_yaml_model
from ninecommon.single_agent import bot_loader
from ninecommon.validation import quote, unknown, word_key

from ..cards.card_pool import CardPool
from ..cards.deck_choice import STARTER_DECKS, decks_by_seat
from ..cards.deck_file import HEROES, parse_deck
from ..cards.loader import Cards, as_pool
from .encounter import ANY_STARTER, Encounter
from .schema import CAMPAIGN_FORMAT, CampaignFile, Chapter, EncounterEntry

CAMPAIGN_FILE = "campaign.yaml"
_SHIPPED = Path(__file__).with_name("data")
CAMPAIGNS = tuple(sorted(path.parent.name for path in _SHIPPED.glob(f"*/{CAMPAIGN_FILE}")))
_BUILT_IN_DECKS = (*STARTER_DECKS, *HEROES.members, "random", ANY_STARTER)

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Campaign:
    name: str
    file: CampaignFile
    encounters: tuple[Encounter, ...]


def _file_of(source: Source) -> Path | None:
    path = _SHIPPED / source if source in CAMPAIGNS else Path(source)
    path = path if path.name == CAMPAIGN_FILE else path / CAMPAIGN_FILE
    return path if os.path.isfile(path) else None


def _deck(name: str, folder: Path, pool: CardPool) -> str:
    """The text of a file under `decks`, or a built-in name."""
    files = {word_key(path.stem): path for path in folder.glob("decks/[!.]*.[tT][xX][tT]")}
    key = word_key(name.removesuffix(".txt"))
    if key in files:
        text = deck_text(files[key]) + "\n"
        parse_deck(text, str(files[key]), pool)
        return text
    if key not in _BUILT_IN_DECKS:
        raise ValueError(f"deck: {unknown('deck', name, [*files, *_BUILT_IN_DECKS])}")
    decks_by_seat((key, key), pool)
    return key


def _bot(name: str, folder: Path) -> str:
    if name and os.path.isdir(folder / name):
        return str((folder / name).resolve())
    bare, at, options = name.partition("@")
    if bare and os.path.isdir(folder / bare):
        return f"{(folder / bare).resolve()}{at}{options.lower()}"
    if ":" in bare:
        raise ValueError(f"bot: {quote(name)}: a campaign runs no code; name a bot or a folder")
    return name if os.path.isdir(bare) else name.lower()


def _check_bot(name: str, pool: CardPool) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # whatever plays it will show them
            bot_loader()(name, cards=pool)
    except ValueError as error:
        raise ValueError(f"bot: {error}") from None


def _encounter(
    place: tuple[str, int, int],
    chapter: Chapter,
    entry: EncounterEntry,
    folder: Path,
    pool: CardPool,
) -> Encounter:
    opponents = tuple(
        opponent.model_copy(update={"deck": _deck(opponent.deck, folder, pool)})
        for opponent in entry.opponents
    )
    entry = entry.model_copy(update={"opponents": opponents, "bot": _bot(entry.bot, folder)})
    deck = _deck(chapter.deck, folder, pool) if chapter.deck else None
    encounter = Encounter(*place, entry, deck, pool)
    try:
        encounter.game(0, deck=opponents[0].deck)
    except ValueError as error:
        reason = str(error).removeprefix("position: ")
        reason = reason.replace("players[0]", "you").replace("players[1]", "them")
        raise ValueError(reason) from None
    return encounter


def load_campaign(source: Source, cards: Cards = None) -> Campaign:
    """A shipped campaign's name, or the path of a campaign's folder."""
    path = _file_of(source)
    if path is None:
        reason = unknown("campaign", os.fspath(source), CAMPAIGNS)
        raise ValueError(f"{reason}. It is not a folder with a {CAMPAIGN_FILE} either")
    file = read_yaml_model(path, CampaignFile, CAMPAIGN_FORMAT)
    pool, name = as_pool(cards), path.resolve().parent.name
    encounters: list[Encounter] = []
    for number, chapter in enumerate(file.chapters, 1):
        for entry in chapter.encounters:
            place = name, len(encounters) + 1, number
            try:
                encounter = _encounter(place, chapter, entry, path.parent, pool)
                is_new = all(earlier.bot != encounter.bot for earlier in encounters)
                if is_new and source not in CAMPAIGNS:
                    _check_bot(encounter.bot, pool)
                encounters.append(encounter)
            except ValueError as error:
                raise ValueError(
                    f"{path}: encounter {place[1]}, {entry.title!r}: {error}"
                ) from None
    return Campaign(name, file, tuple(encounters))


def _split(source: Source) -> tuple[Source, int | None]:
    head, number = os.path.split(source)
    numbered = number.isdecimal() and len(number) < 10 and _file_of(source) is None
    return (head, int(number)) if numbered else (source, None)


def is_campaign(source: Source) -> bool:
    """Whether this names a campaign, or one encounter of it."""
    return _file_of(_split(source)[0]) is not None


def load_encounters(source: Source, cards: Cards = None) -> tuple[Encounter, ...]:
    """All of a campaign's, or the one of `CAMPAIGN/NUMBER`."""
    campaign, number = _split(source)
    encounters = load_campaign(campaign, cards).encounters
    if number is not None and not 1 <= number <= len(encounters):
        raise ValueError(f"{source}: the encounters are numbered 1 to {len(encounters)}")
    return encounters if number is None else (encounters[number - 1],)


def load_scenario(source: Source, cards: Cards = None) -> Encounter:
    """One encounter, named as in `night_trek/3`."""
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"scenario: expected a name such as 'night_trek/3', not {quote(source)}")
    first, *others = load_encounters(source, cards)
    if others:
        raise ValueError(f"scenario: name one encounter, {source}/1 to {source}/{len(others) + 1}")
    return first
