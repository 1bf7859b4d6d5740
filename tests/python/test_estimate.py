import json

import pqcsim
import pytest


def analytic(target="ledacrypt.sdm", **settings):
    return pqcsim.run(target, level="analytic", **settings)


def test_units_add_up_and_ranges_hold_the_estimate():
    result = analytic("less-rref-1")
    for name, total in result.resources.items():
        assert total == sum(unit[name] for unit in result.resources_by_unit.values())
        assert result.resources_range[name][0] <= total <= result.resources_range[name][1]
    assert result.resources_source == "predicted for Yosys 0.23"


def test_multipliers_move_from_luts_to_dsp_blocks():
    in_luts, in_dsps = (analytic("less-rref-1", multipliers=x).resources for x in ("lut", "dsp"))
    assert (in_luts["dsp"], in_dsps["dsp"]) == (0, 252)
    assert in_dsps["lut"] < in_luts["lut"]


def test_a_design_that_does_not_fit_is_a_result():
    with pytest.warns(pqcsim.PqcsimWarning, match="252 DSP of the 240 .* does not fit"):
        result = analytic("less-rref-1", multipliers="dsp", device="xc7a100t")
    assert (result.fits, result.limiting_resource) == (False, "dsp")


def test_a_crowded_device_gets_a_warning():
    assert analytic(cores=20, device="xc7a35t").warnings == []
    crowded = analytic(cores=21, device="xc7a35t")
    assert crowded.fits
    assert crowded.utilisation["bram36"] == 42 / 50
    assert "may not place and route" in crowded.warnings[0]


def test_a_published_clock_holds_only_for_the_papers_point():
    assert (analytic("less-rref-1").clock_mhz, analytic("less-rref-1").speed_grade) == (200, 3)
    assert analytic("less-rref-1", device="XC7A200TFBG484-3").clock_source == "published"
    for change in ({"lanes": 251}, {"device": "xc7k325t"}, {"device": "xc7a200t-1"}):
        assert analytic("less-rref-1", **change).clock_source == "predicted"


def test_shallow_pipelines_wide_buses_and_slow_grades_cost_clock():
    def mhz(target, **settings):
        result = analytic(target, **settings)
        assert result.clock_range_mhz[0] < result.clock_mhz < result.clock_range_mhz[1]
        return result.clock_mhz

    assert mhz("less.rref", lanes=8, pipeline_depth=1) < 0.8 * mhz("less.rref", lanes=8)
    assert mhz("ledacrypt.sdm", bw=512) < mhz("ledacrypt.sdm", bw=16)
    assert mhz("ledacrypt.sdm", cores=3) < mhz("ledacrypt.sdm", cores=3, device="xc7a100t-3")


def test_only_a_clock_above_the_range_gets_a_warning():
    highest = analytic().clock_range_mhz[1]
    assert analytic(clock_mhz=highest - 1).warnings == []
    assert "is above" in analytic(clock_mhz=highest + 1).warnings[0]


def test_points_outside_the_calibration_say_so():
    assert not analytic().extrapolated
    far = analytic(p=2_000_000, cores=1)
    assert far.extrapolated
    assert any("p = 2000000 is far outside the calibrated range" in each for each in far.warnings)


def test_a_users_own_device(tmp_path):
    board = {
        "series": "kintex7",
        "speed_grade": -2,
        "lut": 41000,
        "ff": 82000,
        "dsp": 0,
        "bram36": 19,
    }
    (tmp_path / "board.json").write_text(json.dumps(board))
    result = analytic(device=tmp_path / "board.json")
    assert (result.device, result.speed_grade, result.fits) == ("board", 2, False)
    (tmp_path / "board.json").write_text(json.dumps(board | {"luts": 1}))
    with pytest.raises(pqcsim.InputError, match=r"board\.json: luts: .*Did you mean 'lut'"):
        analytic(device=tmp_path / "board.json")
