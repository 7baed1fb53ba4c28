from ninelives_agents.cli import main

main()
