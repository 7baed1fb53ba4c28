card_width: 64            # a card's encoding
bag_width: 16             # the sum of a hand, a deck or another set of cards
pointer_width: 64         # an action's encoding, and each side of a lane's
score_width: 32           # the layer between that and the action's score
trunk_width: 96           # the two layers that see the whole game
summary_width: 64
blocks: 0                 # residual layers between the lanes, the hand and the summary
card_layers: 0            # gated layers that read a card; with any, a card is also told what it counts
gated: false              # a second layer scales the score's, so that a card's and a lane's numbers multiply
foresight_width: 0        # a head that forecasts each move's damage. `ninelives tiers` adds and teaches it
