# Cards for any deck.
cards:
  - name: Doorstep Stray
    type: minion
    cost: 1
    attack: 1
    health: 3
  - name: Fence Runner
    type: minion
    cost: 1
    attack: 1
    health: 2
    keywords: [rush]
  - name: Cardboard Fort
    type: minion
    cost: 1
    attack: 0
    health: 6
  - name: Milk Thief
    type: minion
    cost: 1
    attack: 1
    health: 1
    purrcry:
      - {do: heal, amount: 2, to: my_owner}
      - {do: damage, amount: 1, to: enemy_owner}
  - name: Sparrow Chaser
    type: minion
    cost: 1
    attack: 1
    health: 1
    keywords: [rush]
    farewell: [{do: damage, amount: 1, to: opposite}]
  - name: Courtyard Tabby
    type: minion
    cost: 2
    attack: 2
    health: 4
  - name: Gossiping Aunt
    type: minion
    cost: 2
    attack: 1
    health: 4
    keywords: [neighbours]
  - name: Lucky Runt
    type: minion
    cost: 2
    attack: 2
    health: 1
    keywords: [nine_lives]
  - name: Bin Diver
    type: minion
    cost: 2
    attack: 1
    health: 3
    purrcry: [{do: dig, source: dump}]
  - name: Radiator Napper
    type: minion
    cost: 3
    attack: 1
    health: 3
    keywords: [charge]
  - name: Postman's Cat
    type: minion
    cost: 2
    attack: 2
    health: 1
    farewell: [{do: draw, amount: 1}]
  - name: Window Spitter
    type: minion
    cost: 2
    attack: 2
    health: 2
    purrcry: [{do: damage, amount: 1, to: chosen_any}]
  - name: Stairwell Bruiser
    type: minion
    cost: 3
    attack: 3
    health: 6
  - name: Drainpipe Acrobat
    type: minion
    cost: 3
    attack: 3
    health: 2
    keywords: [rush]
  - name: Pocket Rummager
    type: minion
    cost: 3
    attack: 2
    health: 4
    purrcry: [{do: dig, source: items}]
  - name: Curtain Shredder
    type: minion
    cost: 3
    attack: 1
    health: 3
    keywords: [claws]
  - name: Keyhole Snoop
    type: minion
    cost: 3
    attack: 2
    health: 4
    purrcry: [{do: dig, source: enemy_deck}]
  - name: Vet's Favourite
    type: minion
    cost: 3
    attack: 2
    health: 4
    purrcry: [{do: heal, amount: 3, to: chosen_any}]
  - name: Brick Wall
    type: minion
    cost: 2
    attack: 0
    health: 7
    keywords: [neighbours]
  - name: Bakery Mouser
    type: minion
    cost: 4
    attack: 4
    health: 7
  - name: Library Cat
    type: minion
    cost: 4
    attack: 3
    health: 5
    purrcry: [{do: dig, source: deck}]
  - name: Balcony Faller
    type: minion
    cost: 4
    attack: 4
    health: 4
    keywords: [nine_lives]
  - name: Flowerpot Pusher
    type: minion
    cost: 4
    attack: 4
    health: 4
    purrcry: [{do: damage, amount: 3, to: opposite}]
  - name: Bench Elder
    type: minion
    cost: 4
    attack: 3
    health: 6
    keywords: [neighbours]
  - name: Fishmonger's Pet
    type: minion
    cost: 5
    attack: 5
    health: 6
    purrcry: [{do: heal, amount: 3, to: my_owner}]
  - name: Sofa Ripper
    type: minion
    cost: 5
    attack: 2
    health: 5
    keywords: [claws]
  - name: Midnight Sprinter
    type: minion
    cost: 5
    attack: 4
    health: 5
    keywords: [rush]
  - name: Broom Dodger
    type: minion
    cost: 5
    attack: 3
    health: 3
    purrcry: [{do: return_to_hand, to: chosen_enemy}]
  - name: Butcher's Tom
    type: minion
    cost: 5
    attack: 6
    health: 8
  - name: Old One-Ear
    type: minion
    cost: 5
    attack: 5
    health: 5
    keywords: [nine_lives]
    farewell: [{do: draw, amount: 1}]
  - name: Caretaker's Shadow
    type: minion
    cost: 6
    attack: 4
    health: 6
    purrcry: [{do: damage, amount: 4, to: chosen_enemy}]
  - name: Third-Floor Giant
    type: minion
    cost: 7
    attack: 4
    health: 8
    keywords: [claws]
  - name: Hiss
    type: spell
    cost: 2
    keywords: [echo]
    cast: [{do: damage, amount: 2, to: chosen_any}]
  - name: Saucer of Cream
    type: spell
    cost: 1
    cast: [{do: buff, attack: 1, health: 3, to: chosen_friend}]
  - name: Stored Grudge
    type: spell
    cost: 2
    keywords: [charge]
    cast: [{do: damage, amount: 2, to: chosen_minion}]
  - name: Sniff Around
    type: spell
    cost: 2
    cast:
      - {do: draw, amount: 2}
      - {do: heal, amount: 2, to: my_owner}
  - name: Thrown Slipper
    type: spell
    cost: 2
    cast: [{do: damage, amount: 4, to: chosen_minion}]
  - name: Bucket of Water
    type: spell
    cost: 3
    cast: [{do: damage, amount: 2, to: all_enemies}]
  - name: Carried Indoors
    type: spell
    cost: 4
    cast: [{do: destroy, to: chosen_enemy}]
  - name: Puddle
    type: trap
    cost: 1
    when: minion_played
    fire: [{do: damage, amount: 4, to: that_minion}]
  - name: Slammed Window
    type: trap
    cost: 2
    when: spell_cast
    fire:
      - {do: cancel}
      - {do: draw, amount: 1}
  - name: Loose Roof Tile
    type: trap
    cost: 1
    when: owner_hit
    fire:
      - {do: damage, amount: 5, to: that_minion}
      - {do: heal, amount: 2, to: my_owner}
