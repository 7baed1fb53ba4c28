# Fen, marsh hunters: Venom makes every block a trade, and Drain wins the race. Model-written.
version: 1
game: ninetales
races: [fen]
cards:
  - name: Reed Adder
    race: fen
    type: creature
    preparation: 1
    attack: 1
    health: 1
    keywords: [venom]
  - name: Bog Leech
    race: fen
    type: creature
    preparation: 1
    attack: 1
    health: 3
    keywords: [drain]
  - name: Mire Stalker
    race: fen
    type: creature
    preparation: 3
    attack: 2
    health: 3
    keywords: [drain]
  - name: Warty Sentry
    race: fen
    type: creature
    preparation: 3
    attack: 1
    health: 3
    keywords: [venom, rooted]
  - name: Marsh Gnat Cloud
    race: fen
    type: creature
    preparation: 3
    attack: 1
    health: 2
    keywords: [soar, drain]
  - name: Peat Witch
    race: fen
    type: creature
    preparation: 4
    attack: 2
    health: 3
    when_played: [{do: buff, attack: -2, to: strongest_enemy}]
  - name: Old Snapjaw
    race: fen
    type: creature
    preparation: 6
    attack: 4
    health: 4
    keywords: [drain]
  - name: Mother Sedge
    race: fen
    type: creature
    legendary: true
    preparation: 6
    attack: 3
    health: 6
    keywords: [venom, drain]
  - name: Tipped Dart
    race: fen
    type: quick_spell
    preparation: 1
    cast:
      - {do: give, keyword: venom, to: chosen_friend}
      - {do: buff, attack: 1, health: 2, to: chosen_friend}
  - name: Bloodletting
    race: fen
    type: slow_spell
    preparation: 2
    cast: [{do: damage, amount: 2, to: chosen_any}, {do: heal, amount: 2, to: me}]
  - name: Sinking Ground
    race: fen
    type: quick_spell
    preparation: 2
    cast: [{do: buff, attack: -2, health: -2, to: chosen_enemy}]
  - name: Fever Season
    race: fen
    type: slow_spell
    legendary: true
    preparation: 5
    cast: [{do: buff, attack: -1, health: -1, to: all_enemies}, {do: heal, amount: 3, to: me}]
