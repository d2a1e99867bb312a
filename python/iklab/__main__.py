"""`python -m iklab` is the `iklab` command."""
from ._program import main

main()
