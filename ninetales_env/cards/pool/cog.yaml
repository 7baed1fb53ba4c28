# Cog, clockwork makers: they speed up the camp, and send out Shields. Model-written.
version: 1
game: ninetales
races: [cog]
cards:
  - name: Wind-Up Page
    race: cog
    type: creature
    preparation: 1
    attack: 1
    health: 2
    keywords: [shield]
  - name: Oil Boy
    race: cog
    type: creature
    preparation: 1
    attack: 1
    health: 3
    when_played: [{do: hasten, amount: 1}]
  - name: Tally Clerk
    race: cog
    type: creature
    preparation: 2
    attack: 2
    health: 1
    when_played: [{do: gain_points, amount: 1}]
  - name: Boiler Tender
    race: cog
    type: creature
    preparation: 3
    attack: 1
    health: 3
    at_turn_start: [{do: hasten, amount: 1}]
  - name: Tin Lancer
    race: cog
    type: creature
    preparation: 4
    attack: 3
    health: 2
    keywords: [shield]
  - name: Plate Fitter
    race: cog
    type: creature
    preparation: 4
    attack: 3
    health: 3
    when_played: [{do: give, keyword: shield, to: random_friend}]
  - name: Walking Foundry
    race: cog
    type: creature
    preparation: 7
    attack: 5
    health: 4
    keywords: [shield]
  - name: The Great Escapement
    race: cog
    type: creature
    legendary: true
    preparation: 6
    attack: 4
    health: 4
    keywords: [shield]
    when_played: [{do: gain_levels, amount: 1}]
  - name: Blueprints
    race: cog
    type: slow_spell
    preparation: 4
    cast: [{do: draw, amount: 1}, {do: gain_levels, amount: 1}]
  - name: Overtime
    race: cog
    type: quick_spell
    preparation: 1
    cast: [{do: hasten, amount: 2}, {do: draw, amount: 1}]
  - name: Snap-On Armour
    race: cog
    type: quick_spell
    preparation: 1
    cast:
      - {do: give, keyword: shield, to: chosen_friend}
      - {do: buff, attack: 1, to: chosen_friend}
  - name: Assembly Bell
    race: cog
    type: slow_spell
    legendary: true
    preparation: 5
    cast: [{do: summon, card: Automaton, amount: 2}]
  - name: Automaton
    race: cog
    type: creature
    token: true
    attack: 2
    health: 2
    keywords: [shield]
