"""The play server, called with no browser."""

from fastapi.testclient import TestClient

from ninelives_agents.apps.play.app import create_app
from ninelives_agents.apps.play.yard import Yard
from ninelives_env import load_cards
from playing import CAMPAIGN


class Page:
    """Calls a server as the page does. A second one on the same folder is a restart."""

    def __init__(self, home, **options):
        self.yard = Yard(home, load_cards(), campaigns=[str(CAMPAIGN)], **options)
        self.client = TestClient(create_app(self.yard), base_url="http://127.0.0.1:8009")

    def call(self, path, status=200, **body):
        method = "POST" if body or path.endswith(("concede", "begin")) else "GET"
        response = self.client.request(
            method, f"/api/{path}", json=body if method == "POST" else None
        )
        assert response.status_code == status, response.text
        return response.json()

    def play(self, key, *moves):
        """The person's moves, and the bot's before and after each."""
        state, moves = self.call(f"matches/{key}"), list(moves)
        while not state["result"] and (moves or state["scene"]["active"] == "them"):
            if state["scene"]["active"] == "them":
                state = self.call(f"matches/{key}/bot", ply=state["ply"])
            else:
                state = self.call(f"matches/{key}/move", ply=state["ply"], move=moves.pop(0))
        return state
