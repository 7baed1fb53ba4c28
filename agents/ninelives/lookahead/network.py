"""The look-ahead network, as compiled code runs it.

The first layer is a sum of whole-number rows for each bag of inputs. The lanes share their rows.
From the lanes and the game's bag comes the evaluation: the log-odds of winning if the mover rings
now. The turn's bag then gives the promise, which playing on would add, and the policy's preference.
"""

from collections.abc import Mapping
from typing import Annotated, Any

import numba
import numpy as np

from ninecommon.engine.instructions import CACHE_LINE
from ninecommon.engine.jit import Kernel, inline_rule, rule
from ninecommon.engine.records import Field, Record
from ninelives_agents.ninelives.lookahead.rows import (
    FIRST_CARD_ROW,
    GAME_BAG,
    ROLES,
    TURN_BAG,
    Inputs,
)
from ninelives_agents.ninelives.lookahead.taste import TASTE
from ninelives_agents.policy.vectors import (
    add_layer,
    add_product,
    dot,
    load,
    relu,
    store,
    sum_of_rows,
    to_floats,
    zeros_like,
)
from ninelives_env import LAYOUTS, CardPool
from ninelives_env.engine.constants import LANES
from ninelives_env.engine.tables import MAX_ROWS

WIDTH, HIDDEN = 64, 32
CARD_COLUMNS = LAYOUTS[1].card_columns
_ROW_UNIT = 512  # 1.0 as a whole number, which leaves a bag's sum room up to 64
MOST_FEATURE = 4.0

WIDE = Record(Field("values", "", WIDTH, np.float32))
NARROW = Record(Field("values", "", HIDDEN, np.float32))
_ROW = Record(Field("values", "", WIDTH))

WEIGHTS = Record(
    Field("rows", "for the inputs that are not cards", FIRST_CARD_ROW, WIDE),
    Field("card_in", "from a card's features to its vector", len(CARD_COLUMNS), WIDE),
    Field("card_bias", "of that layer", of=WIDE),
    Field("card_out", "from that vector to its row, role by role", ROLES * WIDTH, WIDE),
    Field("from_lanes", "to the position's layer", WIDTH, NARROW),
    Field("from_game", "the same", WIDTH, NARROW),
    Field("position_bias", "of that layer", of=NARROW),
    Field("evaluation", "from that layer", of=NARROW),
    Field("from_position", "to the turn's layer", HIDDEN, NARROW),
    Field("from_turn", "the same", WIDTH, NARROW),
    Field("turn_bias", "of that layer", of=NARROW),
    Field("promise", "from that layer", of=NARROW),
    Field("policy_in", "from that layer to the policy's", HIDDEN, NARROW),
    Field("policy_bias", "of that layer", of=NARROW),
    Field("preference", "from that layer", of=NARROW),
)
NETWORK = Record(
    Field("weights", "as they are stored", of=WEIGHTS),
    Field("table", "the first layer, for one pool", FIRST_CARD_ROW + MAX_ROWS * ROLES, _ROW),
    Field("sharpness", "turns a move's score into the policy's logit", of=np.float32),
    Field("taste", "of the bot that uses it", of=TASTE),
    Field("has_taste", "1 unless that is all zeros", of=np.int32),
)
Network = Annotated[Any, numba.from_dtype(NETWORK.dtype)]
Networks = Annotated[np.ndarray, numba.from_dtype(NETWORK.dtype)[::1]]
Wides = Annotated[np.ndarray, numba.from_dtype(WIDE.dtype)[::1]]
Wide = Annotated[Any, numba.from_dtype(WIDE.dtype)]
Narrow = Annotated[Any, numba.from_dtype(NARROW.dtype)]
Features = Annotated[np.ndarray, numba.float32[:, ::1]]

SHAPES = {field.name: WEIGHTS.zeros()[field.name]["values"].shape[1:] for field in WEIGHTS.fields}
SHAPES["sharpness"] = (1,)


@inline_rule
def _sum_bags(net: Network, inputs: Inputs, first: int, end: int, into: Wide) -> None:
    summed = zeros_like(into)
    for bag in range(first, end):
        rows = sum_of_rows(net.table, inputs.rows, inputs.starts[bag], inputs.starts[bag + 1])
        summed = add_product(summed, to_floats(relu(rows)), 1 / _ROW_UNIT)
    store(into, summed)


@rule
def evaluation(net: Network, inputs: Inputs, bag: Wide, layer: Narrow) -> float:
    """Leaves the position's layer in `layer`. `bag` is scratch."""
    weights = net.weights
    _sum_bags(net, inputs, 0, LANES, bag)
    hidden = add_layer(load(weights.position_bias), bag, weights.from_lanes)
    _sum_bags(net, inputs, GAME_BAG, GAME_BAG + 1, bag)
    hidden = relu(add_layer(hidden, bag, weights.from_game))
    store(layer, hidden)
    return dot(hidden, weights.evaluation)


@rule
def promise(net: Network, inputs: Inputs, bag: Wide, layer: Narrow) -> float:
    """After `evaluation`. Makes `layer` the turn's, which is what the policy reads."""
    weights = net.weights
    _sum_bags(net, inputs, TURN_BAG, TURN_BAG + 1, bag)
    hidden = add_layer(load(weights.turn_bias), layer, weights.from_position)
    hidden = relu(add_layer(hidden, bag, weights.from_turn))
    store(layer, hidden)
    return dot(hidden, weights.promise)


@rule
def preference(net: Network, turn: Narrow) -> float:
    weights = net.weights
    hidden = relu(add_layer(load(weights.policy_bias), turn, weights.policy_in))
    return dot(hidden, weights.preference)


@inline_rule
def _set_row(net: Network, row: int, values: Wide) -> None:
    for index in range(WIDTH):
        net.table[row].values[index] = np.rint(values.values[index] * _ROW_UNIT)


@Kernel
def fill_table(nets: Networks, features: Features, scratch: Wides) -> None:
    """`features` has a row for each row of a pool, and `scratch` two entries."""
    net, vector, row = nets[0], scratch[0], scratch[1]
    weights = net.weights
    for index in range(FIRST_CARD_ROW):
        _set_row(net, index, weights.rows[index])
    for card in range(len(features)):
        summed = load(weights.card_bias)
        for column in range(features.shape[1]):
            if features[card, column] != 0:
                summed = add_product(summed, load(weights.card_in[column]), features[card, column])
        store(vector, relu(summed))
        for role in range(ROLES):
            part = weights.card_out[role * WIDTH : (role + 1) * WIDTH]
            store(row, add_layer(zeros_like(row), vector, part))
            _set_row(net, FIRST_CARD_ROW + card * ROLES + role, row)


def card_features(cards: CardPool) -> np.ndarray:
    """float32 (rows, CARD_COLUMNS), each over its typical large value."""
    scaled = cards.all_features[:, : len(CARD_COLUMNS)] / list(CARD_COLUMNS.values())
    return scaled.clip(-MOST_FEATURE, MOST_FEATURE).astype(np.float32, order="C")


def aligned(record: Record) -> np.ndarray:
    """One zeroed record that starts a cache line, so that no vector straddles two."""
    room = np.zeros(record.dtype.itemsize + CACHE_LINE, np.uint8)
    return np.frombuffer(room.data, record.dtype, 1, -room.ctypes.data % CACHE_LINE)


def compiled_network(weights: Mapping[str, np.ndarray], features: np.ndarray) -> np.ndarray:
    """A NETWORK record for one pool, from arrays of the SHAPES and its `card_features`."""
    net = aligned(NETWORK)
    for field in WEIGHTS.fields:
        net["weights"][field.name]["values"] = weights[field.name]
    net["sharpness"] = weights["sharpness"]
    fill_table(net, features, WIDE.zeros(2))
    return net
