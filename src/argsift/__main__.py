from argsift.cli import main

main()
