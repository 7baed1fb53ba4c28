# The variant `mini`: a guessing game that is small enough to solve. docs/mini.md explains it.
# Only the Yard class has cards enough for a deck, and no more, so every deal is of that deck.
# The two traps are unlike in class and verb, so that their card features tell them well apart.
version: 2
settings:
  lives: 1
  lanes: 1
  max_purr: 1
  hand_size: 2
  deck_size: 6
  max_copies: 3
  item_offer: false
  mulligan: false
cards:
  - {name: Snare, class: yard, type: trap, cost: 1, when: bell, fire: strike enemy_owner from all_enemies}
  - {name: Bluff, type: trap, cost: 1, when: bell, fire: damage 1 to enemy_owner if no enemy minion}
  - {name: Pounce, class: yard, type: power, cost: 1, needs: turn >= 2, cast: summon Tomcat}
  - {name: Tomcat, type: minion, cost: 1, attack: 1, health: 1, keywords: [rush], token: true}
