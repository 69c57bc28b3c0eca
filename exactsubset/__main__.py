import sys

from exactsubset.command import main

sys.exit(main())
