"""The same as `ninelives evaluate`. Its options are in configs/evaluate.yaml."""

from ninelives_agents.apps.commands.evaluate import main

if __name__ == "__main__":
    main()
