import os
import warnings

import pqcsim
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# Seeded, so that a failure in CI is the same failure on a laptop.
settings.register_profile(
    "pqcsim",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pqcsim")

# Test runs are short, so a quick build beats a quick model.
os.environ.setdefault("PQCSIM_RTL_CXXFLAGS", "-O0")


@pytest.fixture(autouse=True)
def _no_caveats():
    """Tests use odd sizes on purpose; those of the warnings themselves use `pytest.warns`."""
    warnings.simplefilter("ignore", pqcsim.PqcsimWarning)
