# Moss, forest elders: they hold the line, heal, and grow each turn. Model-written.
version: 1
game: ninetales
races: [moss]
cards:
  - name: Bramble Hedge
    race: moss
    type: creature
    preparation: 1
    attack: 2
    health: 5
    keywords: [rooted]
  - name: Eager Sprout
    race: moss
    type: creature
    preparation: 1
    attack: 0
    health: 3
    at_turn_start: [{do: buff, attack: 1, to: self}]
  - name: Dew Gatherer
    race: moss
    type: creature
    preparation: 2
    attack: 2
    health: 2
    when_played: [{do: heal, amount: 3, to: me}]
  - name: Lichen Bear
    race: moss
    type: creature
    preparation: 3
    attack: 2
    health: 4
    at_turn_start: [{do: heal, amount: 1, to: self}]
  - name: Grove Tender
    race: moss
    type: creature
    preparation: 4
    attack: 3
    health: 3
    at_turn_start: [{do: buff, health: 1, to: random_friend}]
  - name: Ring-Counter Oak
    race: moss
    type: creature
    preparation: 5
    attack: 2
    health: 3
    at_turn_start: [{do: buff, attack: 1, health: 1, to: self}]
  - name: Canopy Warden
    race: moss
    type: creature
    preparation: 4
    attack: 3
    health: 6
    keywords: [soar, rooted]
  - name: Grandmother Yew
    race: moss
    type: creature
    legendary: true
    preparation: 7
    attack: 4
    health: 7
    at_turn_start:
      - {do: buff, attack: 1, health: 1, to: random_friend}
      - {do: heal, amount: 1, to: me}
  - name: Growth Spurt
    race: moss
    type: quick_spell
    preparation: 1
    cast: [{do: buff, attack: 1, health: 3, to: chosen_friend}]
  - name: Spring Rain
    race: moss
    type: slow_spell
    preparation: 2
    cast: [{do: heal, amount: 4, to: me}, {do: draw, amount: 1}]
  - name: Strangling Vine
    race: moss
    type: slow_spell
    preparation: 3
    cast:
      - {do: damage, amount: 3, to: chosen_enemy}
      - {do: give, keyword: rooted, to: chosen_enemy}
  - name: A Hundred Summers
    race: moss
    type: slow_spell
    legendary: true
    preparation: 5
    cast: [{do: buff, attack: 1, health: 2, to: all_friends}]
