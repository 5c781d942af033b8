"""Sound in and out. Knows no game."""

import os
import sys

# Each library reads these once, as it is imported. Both report to their makers unless told not to.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_SYMLINKS_WARNING"] = "1"  # on Windows the hub copies instead, which does as well

if sys.platform == "win32":  # a clean Windows lacks the C++ runtime that the models need, so pip puts it here
    os.add_dll_directory(sys.prefix)
