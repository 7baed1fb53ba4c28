"""Load `ninelives serve` with many matches while a search runs, and print the latencies.

It starts its own service on loopback. Each match keeps one connection and asks once a second. Time
counts from when a request was due, so a stall cannot hide the requests that it delayed.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ninelives_agents import load_bot
from ninelives_agents.core.machine import usable_cores
from ninelives_env import Game

TARGET_MS = 50
_RECORDED_VIEWS = 2000
_OPEN_POSITION = 8  # legal moves, so that the search has something to think about


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)


def recorded_views(bot_name: str) -> list[dict[str, Any]]:
    bot, views = load_bot(bot_name), []
    while len(views) < _RECORDED_VIEWS:
        game = Game(seed=len(views), yard_rules=None)
        while not game.over:
            views.append(game.view(game.to_move))
            game.play(bot.move(views[-1]))
    return views


def request(**question: Any) -> bytes:
    body = json.dumps(question).encode()
    head = "POST /move HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def cpu_seconds(pid: int) -> float:
    """Of that process without its children. Not a number where there is no /proc."""
    stat = Path(f"/proc/{pid}/stat")
    if not stat.exists():
        return float("nan")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def keep_asking(
    port: int, requests: list[bytes], due: float, period: float, end: float, tally: Tally
) -> None:
    """With a period of 0, each request follows the last answer."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    index = random.randrange(len(requests))
    while due < end:
        await asyncio.sleep(due - time.monotonic())
        writer.write(requests[index % len(requests)])
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
        tally.milliseconds.append(1000 * (time.monotonic() - due))
        tally.statuses[int(head.split()[1])] += 1
        due, index = due + period if period else time.monotonic(), index + 1
    writer.close()


async def measure(
    port: int, pid: int, views: list[dict[str, Any]], options: argparse.Namespace
) -> bool:
    quick = [request(bot=options.bot, view=view) for view in views]
    hard = [view for view in views if len(view["legal_moves"]) >= _OPEN_POSITION]
    slow = [request(bot=options.search_bot, view=view, seconds=1) for view in hard]
    gc.freeze()
    moves, searches = Tally(), Tally()
    start = time.monotonic() + 1  # time to connect
    end = start + options.seconds
    used = -np.array([cpu_seconds(pid), time.process_time()])
    await asyncio.gather(
        *(keep_asking(port, slow, start, 0, end, searches) for _ in range(2)),  # one always waits
        *(
            keep_asking(port, quick, start + random.random(), 1, end, moves)
            for _ in range(options.matches)
        ),
    )
    used += cpu_seconds(pid), time.process_time()
    median, p99, worst = np.percentile(moves.milliseconds, [50, 99, 100])
    print(f"{options.matches} matches for {options.seconds} s on {len(usable_cores())} cores")
    print(f"{options.bot}: median {median:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms")
    service_ms, own_ms = 1000 * used / len(moves.milliseconds)
    print(f"CPU time a move: {service_ms:.2f} ms in the service, {own_ms:.2f} ms in this script")
    print(f"answers by status: {dict(moves.statuses)}")
    print(f"{options.search_bot} searches meanwhile, by status: {dict(searches.statuses)}")
    return p99 < TARGET_MS and set(moves.statuses) == set(searches.statuses) == {200}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--search-bot", default="master")
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    random.seed(0)
    views = recorded_views(options.bot)
    command = [sys.executable, "-m", "ninelives_agents", "serve", "--port", "0", "--bots"]
    command += [options.bot, options.search_bot]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            ports = re.findall(r"127\.0\.0\.1:(\d+)", next(service.stdout or iter(()), ""))
            if not ports:
                sys.exit("The service did not start.")
            met = asyncio.run(measure(int(ports[0]), service.pid, views, options))
        finally:
            service.terminate()
    if not met:
        sys.exit(f"Missed the target: every answer 200, with p99 under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
