#!/usr/bin/env python3
"""Set up whatever is missing, then run the linters, the type checker and the tests.

`--quick` leaves out the type checker and the slow tests. Other arguments go to pytest.
"""

import sys

import python_version  # noqa: F401  (stops an old Python before it meets newer syntax)
import tasks

if __name__ == "__main__":
    sys.exit(tasks.main(tasks.check))
