"""Names for the types that recur."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Labels = NDArray[Any]
type Seed = int | np.random.Generator | None
