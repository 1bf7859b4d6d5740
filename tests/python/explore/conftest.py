import pqcsim
import pytest


@pytest.fixture(scope="session")
def swept(tmp_path_factory):
    """The folder and the table of one small sweep, for tests that only read them."""
    study = {
        "base": {"design": "less.rref", "device": "xc7a35t"},
        "sweep": {"lanes": [21, 42, 63, 126, 252, 253], "pipeline_depth": [1, 2, 16]},
    }
    folder = tmp_path_factory.mktemp("swept")
    with pytest.warns(pqcsim.PqcsimWarning):
        return folder, pqcsim.sweep(study, folder)
