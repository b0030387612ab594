"""`python -m linksift` runs the command."""

from linksift._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
