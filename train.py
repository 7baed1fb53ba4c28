"""The same as `ninelives train`. Its options are in configs/train.yaml."""

from ninelives_agents.apps.commands.train import main

if __name__ == "__main__":
    main()
