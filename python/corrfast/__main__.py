from corrfast.cli.app import main

main()
