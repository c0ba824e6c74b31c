"""`python -m biookf` is `bokf`."""

from biookf.cli import main

main()
