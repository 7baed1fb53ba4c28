import ninelives_env
from commands import run
from examples import self_play
from ninelives_agents import load_bot
from ninelives_agents.matches.match import play_match


def test_the_example_learns_to_beat_random_play_in_a_few_updates(tmp_path):
    weights = tmp_path / "weights.pt"
    run("-m", "examples.self_play", "--decisions=62000", f"--weights={weights}")
    bot = self_play.Bot(weights=weights)
    match = play_match(bot, load_bot("random", seed=0), ninelives_env, 50, seed=1)
    assert match.summary()["interval"][0] > 0.6
    view = (game := ninelives_env.Game(seed=0)).view(game.to_move)
    assert bot.move(view) in view["legal_moves"]
