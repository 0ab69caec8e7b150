import sys

from bibweb.main import main

if __name__ == "__main__":
    sys.exit(main())
