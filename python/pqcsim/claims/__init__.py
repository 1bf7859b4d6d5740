"""Checks what papers claim against the simulator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pqcsim import catalog
from pqcsim.claims.claim import read_claims
from pqcsim.claims.judge import judge
from pqcsim.fields import located
from pqcsim.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

Claims = PathLike | Mapping[str, Any] | Sequence[Mapping[str, Any]]


def validate(claims: Claims | None = None) -> "pd.DataFrame":
    """A row with a verdict for each claim of a JSON or CSV file, or else of the built-in papers."""
    import pandas as pd

    return pd.DataFrame(list(findings(claims)))


def findings(claims: Claims | None = None) -> Iterator[dict[str, Any]]:
    """The rows of `validate`. Every claim is read before the first is simulated."""
    sources: Sequence[Claims] = catalog.published_files() if claims is None else [claims]
    for claim in [claim for source in sources for claim in read_claims(source)]:
        with located(claim.place):
            yield judge(claim)
