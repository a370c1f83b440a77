"""`python -m eagereye_server` is the `eagereye` command."""

from eagereye_server.cli import main

if __name__ == "__main__":
    main()
