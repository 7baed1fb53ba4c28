# For long runs on a GPU: about as large as a 2 MB ONNX file allows.
card_width: 96
bag_width: 32
pointer_width: 64
score_width: 32
trunk_width: 192
summary_width: 128
blocks: 2
card_layers: 1
gated: true
