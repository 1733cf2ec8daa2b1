"""`python -m tessera` is the `tessera` command."""

from tessera_command import main

if __name__ == "__main__":
    main()
