import pqcsim
import pytest


@pytest.mark.parametrize("level", ["transaction", "cycle", "rtl"])
def test_a_known_answer(level):
    result = pqcsim.run("my.design", level=level, input={"a": [1, 2, 3], "b": [4, 5, 30000]})
    assert result.output == {"result": (4 + 10 + 90000) % 2**15}


@pytest.mark.parametrize("lanes", [1, 3, 64])
def test_the_formula_counts_what_the_model_does(lanes):
    formula, model = (pqcsim.run("my.design", level=x, lanes=lanes) for x in ("analytic", "cycle"))
    assert formula.phases == model.phases


def test_model_and_rtl_agree_on_every_port():
    report = pqcsim.lockstep("my.design", stall_percent=30, repeat=2, reset_after=50)
    assert report.agrees, report.divergence
