from ninelives_agents.apps.cli import main

if __name__ == "__main__":
    main()
