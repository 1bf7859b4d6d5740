from pqcsim.cli import main

main()
