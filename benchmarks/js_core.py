"""A look-ahead bot in Node against the same in Python: size, load time, speed and agreement.

Run `npm ci` in clients/js first.
"""

import argparse
import gzip
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

import numpy as np

from ninelives_agents import load_bot
from ninelives_agents.apps.commands.cards import card_table
from ninelives_env import Game, load_cards
from ninelives_env.positions.rehearsal import observe_for_planning

ROOT = Path(__file__).parent.parent
CLIENT = ROOT / "clients/js"
SEED = 0


def in_node(job: dict[str, Any]) -> dict[str, Any]:
    command = ["node", str(Path(__file__).with_suffix(".mjs"))]
    return json.loads(subprocess.check_output(command, input=json.dumps(job).encode()))


def decisions(bot: Any, count: int) -> list[dict[str, Any]]:
    """The views with more than one move, in the bot's games against itself."""
    views: list[dict[str, Any]] = []
    while len(views) < count:
        game = Game(None, None, bot.cards, seed=len(views))
        while not game.over:
            view = game.view(game.to_move)
            views += [view] * (len(view["legal_moves"]) > 1)
            game.play(bot.move(view))
    return views[:count]


def in_python(bot: Any, views: list[dict[str, Any]]) -> dict[str, Any]:
    bot.reseed(SEED)
    start = time.process_time()
    seen, masks = zip(*(observe_for_planning(view, bot.cards) for view in views), strict=True)
    read = time.process_time()
    actions = bot.act(np.array(seen), np.array(masks))
    seconds = {"reading": read - start, "search": time.process_time() - read}
    return seconds | {"moves": [Game.core.moves.texts[action] for action in actions]}


def compressed_size(folder: Path) -> int:
    files = [*CLIENT.glob("data/*"), *CLIENT.glob("dist/**/*.js"), *folder.glob("[!.]*")]
    return sum(len(gzip.compress(file.read_bytes())) for file in files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=ROOT / "checkpoints/lookahead")
    parser.add_argument("--master", action="store_true")
    parser.add_argument("--cards", help="a card file, in place of the built-in pool")
    parser.add_argument("--moves", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    pool = load_cards(args.cards, builtin=False) if args.cards else load_cards()
    views = decisions(load_bot(str(args.folder), seed=SEED, cards=pool), args.moves)
    bot = load_bot("search:" * args.master + str(args.folder), cards=pool)
    cards = json.loads(card_table("ninelives", pool)) if args.cards else None
    options = {"master": args.master, "seed": SEED, "cards": cards}
    job = {"folder": str(args.folder), "options": options, "views": views}
    rounds = [(in_python(bot, views), in_node(job)) for _ in range(args.rounds)]
    same = np.sum(np.equal(*(side["moves"] for side in rounds[0])))
    print(f"{compressed_size(args.folder):,} bytes gzipped; {same} of {len(views)} moves agree")
    print(f"loading: {statistics.median(node['loading'] for _, node in rounds):.3f} s")
    for part in ("reading", "search"):
        python, node = (
            1000 * statistics.median(each[part] for each in side) / len(views)
            for side in zip(*rounds, strict=True)
        )
        print(f"{part}: {python:.3f} ms in Python, {node:.3f} in Node, {node / python:.2f} times")


if __name__ == "__main__":
    main()
