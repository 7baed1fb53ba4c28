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

looser := checks.wins_taken=0.98 checks.against_source=0.45

.PHONY: all lookahead default tiers ninetales
.SECONDARY:
all: default tiers ninetales

lookahead: $(RUNS)/lookahead/policy

default: $(RUNS)/default/policy
	$(NINELIVES) export run_dir=$(<D) out=$(OUT)/default

# A policy that has never been drilled in Threats takes the course three times.
teach = $(NINELIVES) tiers run_dir=$(RUNS)/lookahead start=$(lastword $^)
tiers: $(RUNS)/lookahead/policy $(RUNS)/second/expert
	$(teach) out=$(OUT)

$(RUNS)/second/expert: $(RUNS)/lookahead/policy $(RUNS)/first/expert
	$(teach) out=$(@D) $(looser)

$(RUNS)/first/expert: $(RUNS)/lookahead/policy $(START)
	$(teach) out=$(@D) $(looser)

ninetales: $(RUNS)/ninetales/policy
	$(NINELIVES) tiers run_dir=$(<D) out=$(OUT)/ninetales

$(RUNS)/polished/policy: $(RUNS)/coached/policy

$(RUNS)/%/policy:
	$(NINELIVES) train $(if $(wildcard $(@D)/checkpoint.pt),resume=$(@D),$($*) run_dir=$(@D))

$(RUNS)/released/checkpoints/expert:
	mkdir -p $(RUNS)/released
	git archive 57e77b0 checkpoints/expert | tar -x -C $(RUNS)/released
