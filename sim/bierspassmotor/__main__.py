from bierspassmotor.cli import main

main()
