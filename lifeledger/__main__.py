from lifeledger.cli import main

main()
