"""What a `campaign.yaml` may say."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ninecommon.validation import MAX_NAME_LENGTH, Model, word_key

from ..engine.constants import LANES, MAX_NUMBER, MAX_PURR, PLANK_SIZE, TRAP_SLOTS
from ..engine.vocabulary import YardRule
from ..match_setup import YARD_RULES

CAMPAIGN_FORMAT = 1
MAX_ENTRIES = 100  # of chapters, of a chapter's encounters, and of an encounter's opponents


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str) else given


Title = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Story = Annotated[str, Field(max_length=2000)]
Rules = Annotated[tuple[Annotated[YardRule, YARD_RULES], ...], BeforeValidator(_as_list)]


class HeadStart(Model):
    """What a side begins with. These are keys of a position, which checks their content."""

    lives: Annotated[int, Field(ge=1, le=MAX_NUMBER)] | None = None
    max_purr: Annotated[int, Field(ge=0, le=MAX_PURR)] | None = None
    wake: Annotated[int, Field(ge=0, le=MAX_NUMBER)] | None = None
    lanes: Annotated[tuple[Any, ...], Field(max_length=LANES)] = ()
    parts: Annotated[tuple[Any, ...], Field(max_length=LANES)] = ()
    traps: Annotated[tuple[str, ...], Field(max_length=TRAP_SLOTS)] = ()
    # The opening's offer fills the last place on the plank.
    items: Annotated[tuple[str, ...], Field(max_length=PLANK_SIZE - 1)] = ()


class Opponent(Model):
    name: Title
    deck: str
    says: Story = ""


class EncounterEntry(Model):
    title: Title
    story: Story = ""
    ending: Story = ""
    bot: str
    opponents: Annotated[tuple[Opponent, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
    yard_rules: Rules = ()
    one_yard_rule_of: Rules = ()
    first: Annotated[Literal["you", "them"], BeforeValidator(word_key)] | None = None
    light: Annotated[int, Field(ge=0, lt=LANES)] | None = None
    you: HeadStart = Field(default_factory=HeadStart)
    them: HeadStart = Field(default_factory=HeadStart)


class Chapter(Model):
    title: Title
    story: Story = ""
    deck: str | None = None
    encounters: Annotated[tuple[EncounterEntry, ...], Field(min_length=1, max_length=MAX_ENTRIES)]


class CampaignFile(Model):
    format: int = CAMPAIGN_FORMAT
    title: Title
    story: Story = ""
    ending: Story = ""
    losses: Annotated[int, Field(ge=1, le=MAX_ENTRIES)] | None = None
    chapters: Annotated[tuple[Chapter, ...], Field(min_length=1, max_length=MAX_ENTRIES)]
