from geisterschreck.cli import main

main()
