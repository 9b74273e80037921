#!/usr/bin/env python
"""Django's management commands, as `quotient manage` runs them."""

import sys

from quotient.bootstrap import manage

if __name__ == "__main__":
    manage(sys.argv[1:])
