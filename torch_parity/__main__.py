from torch_parity.cli import main

main()
