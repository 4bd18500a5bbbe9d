from boardspace.cli.app import main

main()
