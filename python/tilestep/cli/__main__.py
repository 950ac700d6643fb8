"""`python -m tilestep.cli`, the same as `tilestep`."""

import sys

from . import main

sys.exit(main())
