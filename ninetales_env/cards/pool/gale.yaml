# Gale, sky riders: they Soar over blockers, and are frail. Model-written.
version: 1
game: ninetales
races: [gale]
cards:
  - name: Thistledown Scout
    race: gale
    type: creature
    preparation: 1
    attack: 1
    health: 2
    keywords: [soar]
  - name: Kite Mender
    race: gale
    type: creature
    preparation: 1
    attack: 1
    health: 2
    when_played: [{do: buff, health: 1, to: random_friend}]
  - name: Swift Courier
    race: gale
    type: creature
    preparation: 2
    attack: 2
    health: 1
    keywords: [soar]
  - name: Weathervane Watch
    race: gale
    type: creature
    preparation: 2
    attack: 2
    health: 4
    keywords: [soar, rooted]
  - name: Diving Harrier
    race: gale
    type: creature
    preparation: 4
    attack: 1
    health: 3
    keywords: [soar]
    when_attacking: [{do: buff, attack: 2, to: self, until: end_of_turn}]
  - name: Cloud Cartographer
    race: gale
    type: creature
    preparation: 4
    attack: 2
    health: 2
    keywords: [soar]
    when_played: [{do: draw, amount: 1}]
  - name: Thunderhead Roc
    race: gale
    type: creature
    preparation: 6
    attack: 4
    health: 4
    keywords: [soar]
  - name: Aveline of the Four Winds
    race: gale
    type: creature
    legendary: true
    preparation: 6
    attack: 3
    health: 4
    keywords: [soar]
    when_attacking: [{do: buff, attack: 1, to: attacking_friends, until: end_of_turn}]
  - name: Borrowed Wings
    race: gale
    type: slow_spell
    preparation: 2
    cast:
      - {do: give, keyword: soar, to: chosen_friend}
      - {do: buff, attack: 1, health: 1, to: chosen_friend}
  - name: Tailwind
    race: gale
    type: quick_spell
    preparation: 1
    cast: [{do: buff, attack: 2, to: attacking_friends, until: end_of_turn}]
  - name: Sudden Bolt
    race: gale
    type: quick_spell
    preparation: 2
    cast: [{do: damage, amount: 3, to: chosen_creature}]
  - name: Eye of the Storm
    race: gale
    type: quick_spell
    legendary: true
    preparation: 5
    cast: [{do: stun, to: all_enemies}, {do: draw, amount: 1}]
