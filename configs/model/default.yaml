card_width: 96            # a card's encoding
bag_width: 24             # the sum of a hand, a deck or another set of cards
pointer_width: 64         # an action's encoding, and each side of a lane's
trunk_width: 128          # the whole game's
