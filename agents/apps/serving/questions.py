"""Reading a request as a question about one game."""

from contextlib import suppress
from functools import cache
from typing import Any

import pydantic

from ninecommon.card_loader import field_of
from ninelives_agents.apps.serving.decision import live_view_of
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.apps.serving.messages import Question
from ninelives_agents.core.games import GAMES, describe
from ninelives_agents.core.options import checked


class LenientQuestion(Question):
    view: dict[str, Any]  # type: ignore[assignment]


@cache
def question_model(game: str) -> type[Question]:
    view = pydantic.Field(description=Question.model_fields["view"].description)
    fields: Any = {"view": (live_view_of(game).schema, view)}
    return pydantic.create_model("Question", __base__=Question, **fields)


def _other_game_of(view: Any, game: str) -> str | None:
    for other in GAMES:
        if other != game:
            with suppress(pydantic.ValidationError):
                live_view_of(other).schema.model_validate(view)
                return other
    return None


def read_question(data: Any, game: str, strict: bool = True) -> Question:
    """`strict` serves if the request does not say."""
    asked = field_of(data, "strict")
    is_strict = strict if asked is None else asked is not False
    try:
        return checked(question_model(game) if is_strict else LenientQuestion, data)
    except ValueError as error:
        refusal = Refusal.from_message(str(error))
    if refusal.field.startswith("view") and (other := _other_game_of(data.get("view"), game)):
        titles = describe(other).title, describe(game).title
        raise Refusal("view", "is a view of {}, and this service plays {}".format(*titles))
    raise refusal
