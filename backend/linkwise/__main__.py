"""`python -m linkwise`, which needs no script on the path."""

from linkwise.cli import main

if __name__ == "__main__":  # and not in a pool's worker, which imports this too
    main(prog_name="linkwise")
