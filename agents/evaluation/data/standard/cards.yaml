# The model-written built-in cards, as tools/freeze_suite.py found them.
version: 1
settings: {deck_size: 30, max_copies: 2, start_light: 2, max_turns: 100, lantern_bonus: 0}
cards:
- name: Yarn Ball
  type: spell
  cost: 0
  token: true
  cast:
  - {do: gain_purr, amount: 1}
- {name: Ghost, type: minion, cost: 2, attack: 2, health: 2, token: true}
- {name: Cellar Rat, class: basement, type: minion, cost: 1, attack: 1, health: 1,
  token: true}
- {name: Kitten, type: minion, cost: 1, attack: 1, health: 1, token: true}
- name: Wind-up Mouse
  type: minion
  cost: 1
  attack: 1
  health: 1
  keywords: [rush]
  token: true
- {name: Yard Tough, class: yard, type: minion, cost: 2, attack: 2, health: 3, token: true}
- {name: Bakery Mouser, type: minion, cost: 4, attack: 4, health: 7}
- name: Balcony Faller
  type: minion
  cost: 4
  attack: 4
  health: 4
  keywords: [nine_lives]
- name: Bench Elder
  type: minion
  cost: 4
  attack: 3
  health: 6
  keywords: [neighbours]
- name: Bin Diver
  type: minion
  cost: 2
  attack: 1
  health: 3
  purrcry:
  - {do: dig, source: dump}
- name: Brick Wall
  type: minion
  cost: 2
  attack: 0
  health: 7
  keywords: [neighbours]
- name: Broom Dodger
  type: minion
  cost: 5
  attack: 3
  health: 3
  purrcry:
  - {do: return_to_hand, to: chosen_enemy}
- name: Bucket of Water
  type: spell
  cost: 2
  cast:
  - {do: damage, to: all_enemies, amount: 2}
- {name: Butcher's Tom, type: minion, cost: 5, attack: 6, health: 8}
- {name: Cardboard Fort, type: minion, cost: 1, attack: 0, health: 6}
- name: Caretaker's Shadow
  type: minion
  cost: 6
  attack: 4
  health: 6
  purrcry:
  - {do: damage, to: chosen_enemy, amount: 4}
- name: Carried Indoors
  type: spell
  cost: 4
  cast:
  - {do: destroy, to: chosen_enemy}
- {name: Courtyard Tabby, type: minion, cost: 2, attack: 2, health: 4}
- name: Curtain Shredder
  type: minion
  cost: 3
  attack: 1
  health: 3
  keywords: [claws]
- {name: Doorstep Stray, type: minion, cost: 1, attack: 1, health: 3}
- name: Drainpipe Acrobat
  type: minion
  cost: 3
  attack: 3
  health: 3
  keywords: [rush]
- name: Fence Runner
  type: minion
  cost: 1
  attack: 1
  health: 2
  keywords: [rush]
- name: Fishmonger's Pet
  type: minion
  cost: 5
  attack: 5
  health: 6
  purrcry:
  - {do: heal, to: my_owner, amount: 3}
- name: Flowerpot Pusher
  type: minion
  cost: 4
  attack: 4
  health: 4
  purrcry:
  - {do: damage, to: opposite, amount: 3}
- name: Gossiping Aunt
  type: minion
  cost: 2
  attack: 1
  health: 4
  keywords: [neighbours]
- name: Hiss
  type: spell
  cost: 1
  keywords: [echo]
  cast:
  - {do: damage, to: chosen_any, amount: 2}
- name: Keyhole Snoop
  type: minion
  cost: 3
  attack: 2
  health: 4
  purrcry:
  - {do: dig, source: enemy_deck}
- name: Library Cat
  type: minion
  cost: 4
  attack: 3
  health: 5
  purrcry:
  - {do: dig, source: deck}
- name: Loose Roof Tile
  type: trap
  cost: 1
  when: owner_hit
  fire:
  - {do: damage, to: that_minion, amount: 5}
  - {do: heal, to: my_owner, amount: 2}
- name: Lucky Runt
  type: minion
  cost: 2
  attack: 2
  health: 1
  keywords: [nine_lives]
- name: Midnight Sprinter
  type: minion
  cost: 5
  attack: 4
  health: 5
  keywords: [rush]
- name: Milk Thief
  type: minion
  cost: 1
  attack: 1
  health: 1
  purrcry:
  - {do: heal, to: my_owner, amount: 2}
  - {do: damage, to: enemy_owner, amount: 1}
- name: Old One-Ear
  type: minion
  cost: 5
  attack: 5
  health: 5
  keywords: [nine_lives]
  farewell:
  - {do: draw, amount: 1}
- name: Pocket Rummager
  type: minion
  cost: 3
  attack: 2
  health: 4
  purrcry:
  - {do: dig, source: items}
- name: Postman's Cat
  type: minion
  cost: 2
  attack: 2
  health: 1
  farewell:
  - {do: draw, amount: 1}
- name: Puddle
  type: trap
  cost: 1
  when: minion_played
  fire:
  - {do: damage, to: that_minion, amount: 3}
- name: Radiator Napper
  type: minion
  cost: 3
  attack: 1
  health: 3
  keywords: [charge]
- name: Saucer of Cream
  type: spell
  cost: 1
  cast:
  - {do: buff, to: chosen_friend, attack: 1, health: 3}
- name: Slammed Window
  type: trap
  cost: 2
  when: spell_cast
  fire:
  - {do: cancel}
  - {do: draw, amount: 1}
- name: Sniff Around
  type: spell
  cost: 2
  cast:
  - {do: draw, amount: 2}
  - {do: heal, to: my_owner, amount: 2}
- name: Sofa Ripper
  type: minion
  cost: 5
  attack: 2
  health: 5
  keywords: [claws]
- name: Sparrow Chaser
  type: minion
  cost: 1
  attack: 1
  health: 1
  keywords: [rush]
  farewell:
  - {do: damage, to: opposite, amount: 1}
- {name: Stairwell Bruiser, type: minion, cost: 3, attack: 3, health: 5}
- name: Stored Grudge
  type: spell
  cost: 2
  keywords: [charge]
  cast:
  - {do: damage, to: chosen_minion, amount: 2}
- name: Third-Floor Giant
  type: minion
  cost: 7
  attack: 4
  health: 8
  keywords: [claws]
- name: Thrown Slipper
  type: spell
  cost: 2
  cast:
  - {do: damage, to: chosen_minion, amount: 4}
- name: Vet's Favourite
  type: minion
  cost: 3
  attack: 2
  health: 4
  purrcry:
  - {do: heal, to: chosen_any, amount: 3}
- name: Window Spitter
  type: minion
  cost: 2
  attack: 2
  health: 2
  purrcry:
  - {do: damage, to: chosen_any, amount: 1}
- name: Barsik the Bold
  class: yard
  type: minion
  cost: 6
  attack: 6
  health: 8
  keywords: [neighbours]
  purrcry:
  - {do: summon, amount: 2, card: Yard Tough}
- name: Big Sister
  class: yard
  type: minion
  cost: 2
  attack: 2
  health: 4
  purrcry:
  - {do: summon, card: Kitten}
- name: Dinner Call
  class: yard
  type: spell
  cost: 1
  cast:
  - {do: draw, amount: 1}
  - do: draw
    amount: 1
    if: {gathering: true}
  - {do: heal, to: my_owner, amount: 2}
- name: Fence Choirboy
  class: yard
  type: minion
  cost: 2
  attack: 2
  health: 4
  keywords: [neighbours]
- name: Friends in the Bushes
  class: yard
  type: trap
  cost: 2
  when: bell
  fire:
  - {do: summon, card: Yard Tough}
  - {do: summon, card: Kitten}
- name: Ginger Ringleader
  class: yard
  type: minion
  cost: 5
  attack: 3
  health: 4
  purrcry:
  - do: buff
    to: all_friends
    attack: 1
    health: 1
    if: {gathering: true}
- name: Gutter Scout
  class: yard
  type: minion
  cost: 2
  attack: 3
  health: 2
  keywords: [rush]
  purrcry:
  - do: summon
    card: Kitten
    if: {gathering: true}
- name: Here, Kitty
  class: yard
  type: spell
  cost: 1
  keywords: [echo]
  cast:
  - {do: summon, to: chosen_empty_lane, card: Yard Tough}
- name: Lookout Kit
  class: yard
  type: minion
  cost: 1
  attack: 1
  health: 2
  farewell:
  - {do: summon, card: Yard Tough}
- name: March Serenade
  class: yard
  type: spell
  cost: 1
  cast:
  - {do: buff, to: all_friends, attack: 2, until: end_of_turn}
- name: Mother of Six
  class: yard
  type: minion
  cost: 4
  attack: 3
  health: 5
  purrcry:
  - {do: summon, amount: 2, card: Kitten}
  - {do: buff, to: all_friends, attack: 0, health: 1}
- name: Pigeon Raider
  class: yard
  type: minion
  cost: 4
  attack: 5
  health: 6
  purrcry:
  - do: give
    to: self
    keyword: nine_lives
    if: {gathering: true}
- name: Pile On
  class: yard
  type: spell
  cost: 1
  cast:
  - {do: damage, to: chosen_enemy, amount: 2}
  - do: damage
    to: chosen_enemy
    amount: 3
    if: {gathering: true}
- name: Sandbox Rascal
  class: yard
  type: minion
  cost: 1
  attack: 2
  health: 2
  purrcry:
  - do: buff
    to: self
    attack: 2
    health: 1
    if: {gathering: true}
- name: Scrap Sharer
  class: yard
  type: minion
  cost: 3
  attack: 3
  health: 5
  purrcry:
  - {do: buff, to: adjacent_friends, attack: 1, health: 1}
- name: Shared Sausage
  class: yard
  type: spell
  cost: 3
  cast:
  - {do: buff, to: all_friends, attack: 1, health: 1}
  - do: heal
    to: my_owner
    amount: 3
    if: {gathering: true}
- name: Swing-Set Bully
  class: yard
  type: minion
  cost: 3
  attack: 3
  health: 4
  purrcry:
  - do: damage
    to: chosen_enemy
    amount: 3
    if: {gathering: true}
- name: The Whole Gang
  class: yard
  type: spell
  cost: 4
  cast:
  - {do: summon, amount: 3, card: Yard Tough}
  - {do: buff, to: all_friends, attack: 1, health: 0}
- name: Washing-Line Captain
  class: yard
  type: minion
  cost: 4
  attack: 3
  health: 5
  keywords: [neighbours]
  purrcry:
  - do: give
    to: self
    keyword: rush
    if: {gathering: true}
- name: Yard Crier
  class: yard
  type: minion
  cost: 3
  attack: 3
  health: 6
  purrcry:
  - do: draw
    amount: 1
    if: {gathering: true}
- name: Armour Plating
  class: robo
  type: spell
  cost: 2
  cast:
  - {do: spare_part, to: chosen_empty_lane, attack: 3, health: 3}
  - {do: draw, amount: 1}
- name: Backup Unit
  class: robo
  type: minion
  cost: 4
  attack: 5
  health: 5
  keywords: [nine_lives]
- name: Battery Sleeper
  class: robo
  type: minion
  cost: 2
  attack: 2
  health: 4
  keywords: [charge]
- name: Blueprints
  class: robo
  type: spell
  cost: 1
  cast:
  - {do: dig, source: deck}
  - {do: spare_part, to: chosen_empty_lane, attack: 1, health: 2}
- name: Bolt Collector
  class: robo
  type: minion
  cost: 1
  attack: 1
  health: 3
  purrcry:
  - {do: spare_part, to: chosen_empty_lane, attack: 1, health: 1}
- name: Capacitor Jolt
  class: robo
  type: spell
  cost: 2
  keywords: [charge]
  cast:
  - {do: damage, to: chosen_any, amount: 2}
- name: Fan-Blade Prototype
  class: robo
  type: minion
  cost: 3
  attack: 1
  health: 5
  keywords: [claws]
- name: Garage Foreman
  class: robo
  type: minion
  cost: 3
  attack: 3
  health: 4
  purrcry:
  - {do: spare_part, to: all_empty_lanes, attack: 1, health: 1}
- name: Live Wire
  class: robo
  type: trap
  cost: 2
  when: minion_played
  fire:
  - {do: damage, to: that_minion, amount: 2}
  - {do: spare_part, to: all_empty_lanes, attack: 1, health: 1}
- name: Loose Screws
  class: robo
  type: spell
  cost: 1
  keywords: [echo]
  cast:
  - {do: spare_part, to: chosen_empty_lane, attack: 2, health: 2}
- name: Mouse Factory
  class: robo
  type: minion
  cost: 4
  attack: 3
  health: 6
  purrcry:
  - {do: summon, to: chosen_empty_lane, card: Wind-up Mouse}
  farewell:
  - {do: summon, to: this_lane, card: Wind-up Mouse}
- name: Roller Cat
  class: robo
  type: minion
  cost: 2
  attack: 3
  health: 2
  keywords: [rush]
- name: Rust Bucket
  class: robo
  type: minion
  cost: 3
  attack: 4
  health: 6
  farewell:
  - {do: spare_part, to: this_lane, attack: 2, health: 2}
- name: Short Circuit
  class: robo
  type: spell
  cost: 4
  cast:
  - {do: damage, to: all_enemies, amount: 3}
- name: Solder Apprentice
  class: robo
  type: minion
  cost: 2
  attack: 2
  health: 4
  purrcry:
  - {do: spare_part, to: chosen_empty_lane, attack: 1, health: 1}
- name: Tin Kitten
  class: robo
  type: minion
  cost: 1
  attack: 2
  health: 2
  farewell:
  - {do: spare_part, to: this_lane, attack: 1, health: 1}
- name: Toolbox Rummager
  class: robo
  type: minion
  cost: 3
  attack: 3
  health: 4
  purrcry:
  - {do: dig, source: items}
- name: Vacuum Rider
  class: robo
  type: minion
  cost: 5
  attack: 1
  health: 6
  keywords: [rush, claws]
- name: Welding Ace
  class: robo
  type: minion
  cost: 5
  attack: 6
  health: 6
  purrcry:
  - {do: damage, to: opposite, amount: 4}
- name: Workshop Colossus
  class: robo
  type: minion
  cost: 6
  attack: 6
  health: 7
  keywords: [rush]
  farewell:
  - {do: spare_part, to: this_lane, attack: 2, health: 2}
- name: Boiler Wisp
  class: basement
  type: minion
  cost: 2
  attack: 2
  health: 2
  farewell:
  - {do: damage, to: random_enemy, amount: 3}
- name: Bone Sorter
  class: basement
  type: minion
  cost: 3
  attack: 3
  health: 4
  purrcry:
  - {do: dig, source: fallen}
- name: Candle Bearer
  class: basement
  type: minion
  cost: 2
  attack: 2
  health: 3
  purrcry:
  - {do: add_wake, amount: 1}
- name: Cellar Flood
  class: basement
  type: spell
  cost: 5
  cast:
  - {do: destroy, to: all_minions}
- name: Coal-Chute Kitten
  class: basement
  type: minion
  cost: 2
  attack: 2
  health: 1
  farewell:
  - {do: draw, amount: 1}
  - {do: heal, to: my_owner, amount: 1}
- name: Cold Breath
  class: basement
  type: trap
  cost: 1
  when: owner_hit
  fire:
  - {do: summon, card: Ghost}
  - {do: add_wake, amount: 1}
- name: Damp Stalker
  class: basement
  type: minion
  cost: 4
  attack: 5
  health: 5
  purrcry:
  - do: damage
    to: opposite
    amount: 3
    if: {wake: 4}
- name: Dusya Remembered
  class: basement
  type: minion
  cost: 6
  attack: 5
  health: 6
  farewell:
  - {do: summon, amount: 3, card: Ghost}
- name: Hungry Lodger
  class: basement
  type: minion
  cost: 2
  attack: 4
  health: 4
  purrcry:
  - {do: destroy, to: chosen_friend}
- name: Keeper of Names
  class: basement
  type: minion
  cost: 5
  attack: 4
  health: 5
  purrcry:
  - {do: heal, to: my_owner, amount: wake}
- name: Parting Scraps
  class: basement
  type: spell
  cost: 0
  cast:
  - {do: destroy, to: chosen_friend}
  - {do: draw, amount: 2}
  - {do: gain_purr, amount: 1}
- name: Pickle-Jar Spectre
  class: basement
  type: minion
  cost: 4
  attack: 4
  health: 3
  keywords: [nine_lives]
  purrcry:
  - do: give
    to: self
    keyword: rush
    if: {wake: 6}
- name: Pipe Knocker
  class: basement
  type: minion
  cost: 3
  attack: 3
  health: 3
  farewell:
  - {do: damage, to: enemy_owner, amount: 2}
  - {do: add_wake, amount: 1}
- name: Quiet Mourner
  class: basement
  type: minion
  cost: 2
  attack: 2
  health: 4
  purrcry:
  - do: buff
    to: self
    attack: 1
    health: 1
    if: {wake: 3}
- name: Rat Nest
  class: basement
  type: minion
  cost: 4
  attack: 1
  health: 4
  farewell:
  - {do: summon, amount: 2, card: Cellar Rat}
- name: Rat-King's Jester
  class: basement
  type: minion
  cost: 2
  attack: 2
  health: 1
  farewell:
  - {do: summon, to: this_lane, card: Cellar Rat}
- name: Rats in the Walls
  class: basement
  type: spell
  cost: 2
  keywords: [echo]
  cast:
  - {do: summon, amount: 2, card: Cellar Rat}
- name: Thing Under the Stairs
  class: basement
  type: minion
  cost: 6
  attack: 2
  health: 3
  purrcry:
  - {do: buff, to: self, attack: wake, health: wake}
- name: Weight of the Departed
  class: basement
  type: spell
  cost: 2
  cast:
  - {do: damage, to: chosen_minion, amount: wake}
- name: Whisper in the Pipes
  class: basement
  type: spell
  cost: 0
  cast:
  - {do: dig, source: fallen}
  - {do: add_wake, amount: 1}
- name: Aerial Dancer
  class: moon
  type: minion
  cost: 3
  attack: 2
  health: 3
  purrcry:
  - do: damage
    to: opposite
    amount: 2
    if: {lit: true}
- name: Attic Oracle
  class: moon
  type: minion
  cost: 4
  attack: 3
  health: 4
  purrcry:
  - do: dig
    source: dump
    if: {lit: true}
- name: Beam Catcher
  class: moon
  type: minion
  cost: 3
  attack: 2
  health: 3
  purrcry:
  - {do: move_light, to: this_lane}
  - {do: give, to: self, keyword: rush}
- name: Chimney Stargazer
  class: moon
  type: minion
  cost: 2
  attack: 1
  health: 1
  purrcry:
  - do: draw
    amount: 1
    if: {lit: true}
- name: Crescent Duellist
  class: moon
  type: minion
  cost: 4
  attack: 1
  health: 4
  keywords: [claws]
- name: Dream Reader
  class: moon
  type: minion
  cost: 3
  attack: 2
  health: 4
  purrcry:
  - do: dig
    source: enemy_deck
    if: {lit: true}
- name: Full Moon Fever
  class: moon
  type: spell
  cost: 1
  cast:
  - {do: buff, to: chosen_friend, attack: 1, health: 3}
  - {do: hold_light}
- name: Glint
  class: moon
  type: spell
  cost: 1
  keywords: [echo]
  cast:
  - {do: damage, to: chosen_minion, amount: 1, lit_bonus: 2}
- name: Lamplighter Kit
  class: moon
  type: minion
  cost: 1
  attack: 1
  health: 1
  purrcry:
  - {do: move_light, to: chosen_lane}
- name: Moth Watcher
  class: moon
  type: minion
  cost: 1
  attack: 0
  health: 1
  purrcry:
  - do: buff
    to: self
    attack: 1
    health: 1
    if: {lit: true}
- name: Pale Huntress
  class: moon
  type: minion
  cost: 4
  attack: 4
  health: 3
  purrcry:
  - do: give
    to: self
    keyword: nine_lives
    if: {lit: true}
- name: Parting Clouds
  class: moon
  type: spell
  cost: 0
  cast:
  - {do: move_light, to: chosen_lane}
  - {do: draw, amount: 1}
- name: Passing Cloud
  class: moon
  type: trap
  cost: 2
  when: bell
  fire:
  - {do: damage, to: all_enemies, amount: 1, lit_bonus: 2}
- name: Reflection in a Pane
  class: moon
  type: trap
  cost: 2
  when: spell_cast
  fire:
  - {do: cancel}
  - {do: damage, to: all_enemies, amount: 1, lit_bonus: 2}
- name: Silver Needle
  class: moon
  type: spell
  cost: 2
  cast:
  - {do: damage, to: chosen_enemy, amount: 4, lit_bonus: 2}
- {name: Silver Prowler, class: moon, type: minion, cost: 2, attack: 2, health: 1}
- name: Sleepwalker
  class: moon
  type: minion
  cost: 2
  attack: 0
  health: 2
  keywords: [charge]
- name: The Limping Moon
  class: moon
  type: minion
  cost: 5
  attack: 4
  health: 6
  purrcry:
  - {do: hold_light}
  - do: damage
    to: enemy_owner
    amount: 3
    if: {lit: true}
- name: Tide Caller
  class: moon
  type: minion
  cost: 5
  attack: 3
  health: 5
  purrcry:
  - {do: damage, to: all_enemies, amount: 1, lit_bonus: 2}
- name: Waxing Glare
  class: moon
  type: spell
  cost: 4
  keywords: [charge]
  cast:
  - {do: damage, to: chosen_any, amount: 2}
