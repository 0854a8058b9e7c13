"""Times every feature through Python, HTTP and the page: `./run bench [python] [routes] [hall] [page]`."""

import argparse
import platform

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from . import hall, page, python, routes

PARTS = {"python": python.report, "routes": routes.report, "hall": hall.report, "page": page.report}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="|".join(PARTS), type=PARTS.__getitem__, default=list(PARTS.values()))
parser.add_argument("--seed", type=int, default=0, help="for the inputs' numbers")
options = parser.parse_args()

threadpool_limits(1)
kernels = ", ".join({library.get("architecture") or library["internal_api"] for library in threadpool_info()})
print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}, one BLAS thread ({kernels})")
for report in options.parts:
    report(np.random.default_rng(options.seed))
