"""What a later release wrote is refused in the same words, whatever its kind."""

import pytest

from both_games import each_game

ADVICE = r"version: format 99, and this release reads \d; upgrade ninelives-rl"


@each_game
def test_a_newer_card_file(subject, tmp_path):
    (path := tmp_path / "cards.yaml").write_text("version: 99")
    with pytest.raises(ValueError, match=rf"cards\.yaml: {ADVICE}"):
        subject.package.load_cards(path)


@each_game
def test_a_newer_position(subject):
    game = subject.package.Game(seed=0)
    with pytest.raises(ValueError, match=ADVICE):
        game.from_position(game.position() | {"version": 99})


@each_game
def test_a_newer_batch_state(subject):
    batch = subject.package.Batch(1, seed=0)
    with pytest.raises(ValueError, match=ADVICE):
        batch.set_state(batch.get_state() | {"version": 99})
