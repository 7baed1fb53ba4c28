# The model-written built-in cards, as tools/freeze_suite.py found them.
version: 1
game: ninetales
settings: {deck_size: 40, max_copies: 3, max_legendaries: 6, max_races: 2, start_health: 20,
  start_level: 1, opening_hand: 4, mulligan_cards: 3, draws_per_turn: 1, points_per_turn: 2,
  play_cost: 1, level_cost: 3, camp_size: 8, hand_limit: 40, cascade_limit: 16, plays_per_turn: 60,
  max_turns: 100}
races: [barrow, cog, crag, ember, fen, gale, moss, tide, warren]
cards:
- name: Automaton
  race: cog
  type: creature
  attack: 2
  health: 2
  token: true
  keywords: [shield]
- {name: Kit, race: warren, type: creature, attack: 1, health: 1, token: true}
- {name: Skeleton, race: barrow, type: creature, attack: 1, health: 1, token: true}
- name: Candle Widow
  race: barrow
  type: creature
  preparation: 2
  attack: 1
  health: 3
  after_friend_dies:
  - {do: damage, to: them, amount: 1}
- name: Cold Fingers
  race: barrow
  type: quick_spell
  preparation: 1
  cast:
  - {do: buff, to: chosen_enemy, attack: -2, health: -1}
  - {do: bury, amount: 2}
- name: Last Rites
  race: barrow
  type: slow_spell
  preparation: 4
  cast:
  - {do: destroy, to: chosen_enemy}
- name: Marrow Glutton
  race: barrow
  type: creature
  preparation: 3
  attack: 2
  health: 3
  after_friend_dies:
  - {do: buff, to: self, attack: 1}
- name: Night Sexton
  race: barrow
  type: creature
  preparation: 4
  attack: 3
  health: 3
  when_played:
  - {do: recall, amount: 1}
- name: Open the Mounds
  race: barrow
  type: slow_spell
  preparation: 2
  cast:
  - {do: recall, amount: 1}
  - {do: summon, amount: 2, card: Skeleton}
- name: Ossuary Cart
  race: barrow
  type: creature
  preparation: 5
  attack: 3
  health: 4
  on_death:
  - {do: summon, amount: 2, card: Skeleton}
- name: Queen of Ash Urns
  race: barrow
  type: creature
  preparation: 6
  attack: 4
  health: 5
  legendary: true
  when_played:
  - {do: recall, amount: 1}
  after_friend_dies:
  - {do: heal, to: me, amount: 1}
- name: Rattling Usher
  race: barrow
  type: creature
  preparation: 1
  attack: 2
  health: 1
  on_death:
  - {do: summon, card: Skeleton}
- name: Roll Call of Bones
  race: barrow
  type: slow_spell
  preparation: 5
  legendary: true
  cast:
  - {do: damage, to: them, amount: fallen}
  - {do: summon, amount: 2, card: Skeleton}
- name: Spiteful Shade
  race: barrow
  type: creature
  preparation: 2
  attack: 2
  health: 1
  on_death:
  - {do: damage, to: random_enemy, amount: 2}
- name: Tomb Scribe
  race: barrow
  type: creature
  preparation: 2
  attack: 2
  health: 1
  on_death:
  - {do: draw, amount: 1}
- name: Assembly Bell
  race: cog
  type: slow_spell
  preparation: 5
  legendary: true
  cast:
  - {do: summon, amount: 2, card: Automaton}
- name: Blueprints
  race: cog
  type: slow_spell
  preparation: 4
  cast:
  - {do: draw, amount: 1}
  - {do: gain_levels, amount: 1}
- name: Boiler Tender
  race: cog
  type: creature
  preparation: 3
  attack: 1
  health: 3
  at_turn_start:
  - {do: hasten, amount: 1}
- name: Oil Boy
  race: cog
  type: creature
  preparation: 1
  attack: 1
  health: 3
  when_played:
  - {do: hasten, amount: 1}
- name: Overtime
  race: cog
  type: quick_spell
  preparation: 1
  cast:
  - {do: hasten, amount: 2}
  - {do: draw, amount: 1}
- name: Plate Fitter
  race: cog
  type: creature
  preparation: 4
  attack: 3
  health: 3
  when_played:
  - {do: give, to: random_friend, keyword: shield}
- name: Snap-On Armour
  race: cog
  type: quick_spell
  preparation: 1
  cast:
  - {do: give, to: chosen_friend, keyword: shield}
  - {do: buff, to: chosen_friend, attack: 1}
- name: Tally Clerk
  race: cog
  type: creature
  preparation: 2
  attack: 2
  health: 1
  when_played:
  - {do: gain_points, amount: 1}
- name: The Great Escapement
  race: cog
  type: creature
  preparation: 6
  attack: 4
  health: 4
  legendary: true
  keywords: [shield]
  when_played:
  - {do: gain_levels, amount: 1}
- name: Tin Lancer
  race: cog
  type: creature
  preparation: 4
  attack: 3
  health: 2
  keywords: [shield]
- name: Walking Foundry
  race: cog
  type: creature
  preparation: 7
  attack: 5
  health: 4
  keywords: [shield]
- name: Wind-Up Page
  race: cog
  type: creature
  preparation: 1
  attack: 1
  health: 2
  keywords: [shield]
- name: Cairn Keeper
  race: crag
  type: creature
  preparation: 2
  attack: 1
  health: 4
  when_blocking:
  - {do: buff, to: self, attack: 2, until: end_of_turn}
- name: Giant's Shove
  race: crag
  type: quick_spell
  preparation: 1
  cast:
  - {do: buff, to: chosen_friend, attack: 2, health: 1}
  - {do: give, to: chosen_friend, keyword: smash}
- name: Granite Ram
  race: crag
  type: creature
  preparation: 6
  attack: 5
  health: 5
  keywords: [smash]
- name: Orrun, the Summit
  race: crag
  type: creature
  preparation: 9
  attack: 8
  health: 8
  legendary: true
  keywords: [smash]
  when_played:
  - {do: damage, to: all_enemies, amount: 2}
- {name: Pebble Tosser, race: crag, type: creature, preparation: 1, attack: 1, health: 3}
- name: Quarry Brute
  race: crag
  type: creature
  preparation: 4
  attack: 4
  health: 2
  keywords: [smash]
- name: Raise the Ground
  race: crag
  type: slow_spell
  preparation: 3
  cast:
  - {do: gain_levels, amount: 1}
- name: Ridge Caller
  race: crag
  type: creature
  preparation: 4
  attack: 2
  health: 4
  when_played:
  - {do: damage, to: strongest_enemy, amount: level}
- name: Rockfall
  race: crag
  type: slow_spell
  preparation: 3
  cast:
  - {do: damage, to: chosen_enemy, amount: 5}
- name: Scree Runner
  race: crag
  type: creature
  preparation: 2
  attack: 3
  health: 1
  keywords: [smash]
- name: Sleeping Foothill
  race: crag
  type: creature
  preparation: 8
  attack: 7
  health: 7
  keywords: [smash]
- name: The Mountain Turns
  race: crag
  type: slow_spell
  preparation: 5
  legendary: true
  cast:
  - {do: damage, to: all_enemies, amount: 3}
- name: Ashmaw, the Last Coal
  race: ember
  type: creature
  preparation: 6
  attack: 5
  health: 4
  legendary: true
  when_attacking:
  - {do: damage, to: all_enemies, amount: 1}
- name: Backdraught
  race: ember
  type: quick_spell
  preparation: 3
  cast:
  - {do: damage, to: attacking_enemies, amount: 2}
- name: Bellows Adept
  race: ember
  type: creature
  preparation: 2
  attack: 1
  health: 3
  after_spell:
  - {do: damage, to: them, amount: 1}
- name: Blaze Dancer
  race: ember
  type: creature
  preparation: 4
  attack: 4
  health: 2
  when_attacking:
  - {do: damage, to: them, amount: 1}
- name: Cinder Imp
  race: ember
  type: creature
  preparation: 1
  attack: 2
  health: 1
  on_death:
  - {do: damage, to: them, amount: 1}
- name: Fire Lance
  race: ember
  type: slow_spell
  preparation: 3
  cast:
  - {do: damage, to: chosen_any, amount: 4}
- name: Flick of Flame
  race: ember
  type: quick_spell
  preparation: 1
  cast:
  - {do: damage, to: chosen_any, amount: 2}
- name: Grass Fire
  race: ember
  type: slow_spell
  preparation: 2
  cast:
  - {do: damage, to: all_enemies, amount: 1}
  - {do: damage, to: them, amount: 1}
- name: Kiln Guard
  race: ember
  type: creature
  preparation: 3
  attack: 2
  health: 3
  when_blocking:
  - {do: damage, to: foe, amount: 1}
- name: Second Sunrise
  race: ember
  type: slow_spell
  preparation: 6
  legendary: true
  cast:
  - {do: damage, to: them, amount: 5}
  - {do: damage, to: all_enemies, amount: 1}
- name: Spark Juggler
  race: ember
  type: creature
  preparation: 3
  attack: 2
  health: 2
  when_played:
  - {do: damage, to: weakest_enemy, amount: 1}
- name: Torch Runner
  race: ember
  type: creature
  preparation: 2
  attack: 2
  health: 2
  when_played:
  - {do: damage, to: them, amount: 1}
- name: Bloodletting
  race: fen
  type: slow_spell
  preparation: 2
  cast:
  - {do: damage, to: chosen_any, amount: 2}
  - {do: heal, to: me, amount: 2}
- name: Bog Leech
  race: fen
  type: creature
  preparation: 1
  attack: 1
  health: 3
  keywords: [drain]
- name: Fever Season
  race: fen
  type: slow_spell
  preparation: 5
  legendary: true
  cast:
  - {do: buff, to: all_enemies, attack: -1, health: -1}
  - {do: heal, to: me, amount: 3}
- name: Marsh Gnat Cloud
  race: fen
  type: creature
  preparation: 3
  attack: 1
  health: 2
  keywords: [soar, drain]
- name: Mire Stalker
  race: fen
  type: creature
  preparation: 3
  attack: 2
  health: 3
  keywords: [drain]
- name: Mother Sedge
  race: fen
  type: creature
  preparation: 6
  attack: 3
  health: 6
  legendary: true
  keywords: [venom, drain]
- name: Old Snapjaw
  race: fen
  type: creature
  preparation: 6
  attack: 4
  health: 4
  keywords: [drain]
- name: Peat Witch
  race: fen
  type: creature
  preparation: 4
  attack: 2
  health: 3
  when_played:
  - {do: buff, to: strongest_enemy, attack: -2}
- name: Reed Adder
  race: fen
  type: creature
  preparation: 1
  attack: 1
  health: 1
  keywords: [venom]
- name: Sinking Ground
  race: fen
  type: quick_spell
  preparation: 2
  cast:
  - {do: buff, to: chosen_enemy, attack: -2, health: -2}
- name: Tipped Dart
  race: fen
  type: quick_spell
  preparation: 1
  cast:
  - {do: give, to: chosen_friend, keyword: venom}
  - {do: buff, to: chosen_friend, attack: 1, health: 2}
- name: Warty Sentry
  race: fen
  type: creature
  preparation: 3
  attack: 1
  health: 3
  keywords: [venom, rooted]
- name: Aveline of the Four Winds
  race: gale
  type: creature
  preparation: 6
  attack: 3
  health: 4
  legendary: true
  keywords: [soar]
  when_attacking:
  - {do: buff, to: attacking_friends, attack: 1, until: end_of_turn}
- name: Borrowed Wings
  race: gale
  type: slow_spell
  preparation: 2
  cast:
  - {do: give, to: chosen_friend, keyword: soar}
  - {do: buff, to: chosen_friend, attack: 1, health: 1}
- name: Cloud Cartographer
  race: gale
  type: creature
  preparation: 4
  attack: 2
  health: 2
  keywords: [soar]
  when_played:
  - {do: draw, amount: 1}
- name: Diving Harrier
  race: gale
  type: creature
  preparation: 4
  attack: 1
  health: 3
  keywords: [soar]
  when_attacking:
  - {do: buff, to: self, attack: 2, until: end_of_turn}
- name: Eye of the Storm
  race: gale
  type: quick_spell
  preparation: 5
  legendary: true
  cast:
  - {do: stun, to: all_enemies}
  - {do: draw, amount: 1}
- name: Kite Mender
  race: gale
  type: creature
  preparation: 1
  attack: 1
  health: 2
  when_played:
  - {do: buff, to: random_friend, health: 1}
- name: Sudden Bolt
  race: gale
  type: quick_spell
  preparation: 2
  cast:
  - {do: damage, to: chosen_creature, amount: 3}
- name: Swift Courier
  race: gale
  type: creature
  preparation: 2
  attack: 2
  health: 1
  keywords: [soar]
- name: Tailwind
  race: gale
  type: quick_spell
  preparation: 1
  cast:
  - {do: buff, to: attacking_friends, attack: 2, until: end_of_turn}
- name: Thistledown Scout
  race: gale
  type: creature
  preparation: 1
  attack: 1
  health: 2
  keywords: [soar]
- name: Thunderhead Roc
  race: gale
  type: creature
  preparation: 6
  attack: 4
  health: 4
  keywords: [soar]
- name: Weathervane Watch
  race: gale
  type: creature
  preparation: 2
  attack: 2
  health: 4
  keywords: [soar, rooted]
- name: A Hundred Summers
  race: moss
  type: slow_spell
  preparation: 5
  legendary: true
  cast:
  - {do: buff, to: all_friends, attack: 1, health: 2}
- name: Bramble Hedge
  race: moss
  type: creature
  preparation: 1
  attack: 2
  health: 5
  keywords: [rooted]
- name: Canopy Warden
  race: moss
  type: creature
  preparation: 4
  attack: 3
  health: 6
  keywords: [soar, rooted]
- name: Dew Gatherer
  race: moss
  type: creature
  preparation: 2
  attack: 2
  health: 2
  when_played:
  - {do: heal, to: me, amount: 3}
- name: Eager Sprout
  race: moss
  type: creature
  preparation: 1
  attack: 0
  health: 3
  at_turn_start:
  - {do: buff, to: self, attack: 1}
- name: Grandmother Yew
  race: moss
  type: creature
  preparation: 7
  attack: 4
  health: 7
  legendary: true
  at_turn_start:
  - {do: buff, to: random_friend, attack: 1, health: 1}
  - {do: heal, to: me, amount: 1}
- name: Grove Tender
  race: moss
  type: creature
  preparation: 4
  attack: 3
  health: 3
  at_turn_start:
  - {do: buff, to: random_friend, health: 1}
- name: Growth Spurt
  race: moss
  type: quick_spell
  preparation: 1
  cast:
  - {do: buff, to: chosen_friend, attack: 1, health: 3}
- name: Lichen Bear
  race: moss
  type: creature
  preparation: 3
  attack: 2
  health: 4
  at_turn_start:
  - {do: heal, to: self, amount: 1}
- name: Ring-Counter Oak
  race: moss
  type: creature
  preparation: 5
  attack: 2
  health: 3
  at_turn_start:
  - {do: buff, to: self, attack: 1, health: 1}
- name: Spring Rain
  race: moss
  type: slow_spell
  preparation: 2
  cast:
  - {do: heal, to: me, amount: 4}
  - {do: draw, amount: 1}
- name: Strangling Vine
  race: moss
  type: slow_spell
  preparation: 3
  cast:
  - {do: damage, to: chosen_enemy, amount: 3}
  - {do: give, to: chosen_enemy, keyword: rooted}
- name: Brine Sorcerer
  race: tide
  type: creature
  preparation: 4
  attack: 3
  health: 4
  after_spell:
  - {do: damage, to: random_enemy, amount: 1}
- name: Cold Current
  race: tide
  type: quick_spell
  preparation: 1
  cast:
  - {do: stun, to: chosen_enemy}
  - {do: draw, amount: 1}
- name: Fog Singer
  race: tide
  type: creature
  preparation: 2
  attack: 2
  health: 2
  when_played:
  - {do: stun, to: strongest_enemy}
- name: Hush of the Deep
  race: tide
  type: quick_spell
  preparation: 1
  cast:
  - {do: cancel}
  - {do: draw, amount: 1}
- name: Nerith, Keeper of Moons
  race: tide
  type: creature
  preparation: 6
  attack: 4
  health: 6
  legendary: true
  after_spell:
  - {do: draw, amount: 1}
- name: Pearl Diver
  race: tide
  type: creature
  preparation: 3
  attack: 2
  health: 2
  when_played:
  - {do: draw, amount: 1}
- name: Read the Shallows
  race: tide
  type: slow_spell
  preparation: 2
  cast:
  - {do: draw, amount: 2}
  - {do: gain_points, amount: 1}
- name: Rockpool Pupil
  race: tide
  type: creature
  preparation: 1
  attack: 1
  health: 3
  after_spell:
  - {do: buff, to: self, attack: 1}
- name: Shell Sentry
  race: tide
  type: creature
  preparation: 2
  attack: 1
  health: 5
  when_blocking:
  - {do: heal, to: me, amount: 1}
- name: Swept Away
  race: tide
  type: quick_spell
  preparation: 2
  cast:
  - {do: return_to_hand, to: chosen_creature}
- name: The Ninth Wave
  race: tide
  type: slow_spell
  preparation: 7
  legendary: true
  cast:
  - {do: return_to_hand, to: all_enemies}
- name: Undertow Serpent
  race: tide
  type: creature
  preparation: 7
  attack: 3
  health: 3
  when_played:
  - {do: return_to_hand, to: strongest_enemy}
- name: Acorn Slinger
  race: warren
  type: creature
  preparation: 4
  attack: 2
  health: 2
  when_played:
  - {do: damage, to: random_enemy, amount: friends}
- name: Cousins from the Hill
  race: warren
  type: creature
  preparation: 5
  attack: 3
  health: 3
  when_played:
  - {do: summon, amount: 2, card: Kit}
- name: Den Mother
  race: warren
  type: creature
  preparation: 3
  attack: 2
  health: 3
  when_played:
  - {do: summon, card: Kit}
- name: Door Warden
  race: warren
  type: creature
  preparation: 2
  attack: 1
  health: 4
  when_blocking:
  - {do: summon, card: Kit}
- name: Drum Thumper
  race: warren
  type: creature
  preparation: 5
  attack: 2
  health: 4
  when_attacking:
  - {do: buff, to: attacking_friends, attack: 1, until: end_of_turn}
- name: Harvest Feast
  race: warren
  type: slow_spell
  preparation: 4
  legendary: true
  cast:
  - {do: buff, to: all_friends, attack: 1, health: 1}
- name: New Litter
  race: warren
  type: slow_spell
  preparation: 3
  cast:
  - {do: summon, amount: 3, card: Kit}
- name: Old King Burrowbeard
  race: warren
  type: creature
  preparation: 6
  attack: 4
  health: 6
  legendary: true
  at_turn_start:
  - {do: summon, card: Kit}
- name: Out of the Ground
  race: warren
  type: quick_spell
  preparation: 1
  cast:
  - {do: summon, amount: 2, card: Kit}
- name: Pile On
  race: warren
  type: quick_spell
  preparation: 2
  cast:
  - {do: damage, to: chosen_enemy, amount: friends}
- name: Tunnel Scamp
  race: warren
  type: creature
  preparation: 1
  attack: 1
  health: 1
  when_played:
  - {do: summon, card: Kit}
- name: Turnip Sergeant
  race: warren
  type: creature
  preparation: 3
  attack: 2
  health: 2
  when_played:
  - {do: buff, to: random_friend, attack: 1}
  - {do: buff, to: random_friend, health: 1}
