# How each bot in checkpoints/ is made. `make bots` runs these, and a stopped run carries on.
NINELIVES ?= ninelives
RUNS ?= runs/bots
OUT ?= $(RUNS)/checkpoints

# The settings of each training run.
lookahead := experiment=lookahead
default := decisions=37_000_000
coached := experiment=coached
polished := experiment=polish init=$(RUNS)/coached/policy decisions=30_000_000 seed=3
ninetales := game=ninetales decisions=24_000_000

# The policy that the tiers are taught from. The shipped ones are from the first release's expert.
# START=$(RUNS)/polished/policy trains its like from nothing, in about two hours of CPU time.
START ?= $(RUNS)/released/checkpoints/expert

.PHONY: all lookahead default tiers ninetales
.SECONDARY:
all: default tiers ninetales

lookahead: $(RUNS)/lookahead/policy

default: $(RUNS)/default/policy
	$(NINELIVES) export run_dir=$(<D) out=$(OUT)/default

# With more generated cards, as users' tiers start from these.
tiers: $(RUNS)/lookahead/policy $(START)
	$(NINELIVES) tiers run_dir=$(RUNS)/lookahead start=$(START) out=$(OUT) teach.updates=4000 teach.minibatch=768 teach.varied_share=0.25

ninetales: $(RUNS)/ninetales/policy
	$(NINELIVES) tiers run_dir=$(<D) out=$(OUT)/ninetales

$(RUNS)/polished/policy: $(RUNS)/coached/policy

$(RUNS)/%/policy:
	$(NINELIVES) train $(if $(wildcard $(@D)/checkpoint.pt),resume=$(@D),$($*) run_dir=$(@D))

$(RUNS)/released/checkpoints/expert:
	mkdir -p $(RUNS)/released
	git archive 57e77b0 checkpoints/expert | tar -x -C $(RUNS)/released
