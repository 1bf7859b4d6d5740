import json

import pqcsim
import pytest
from pqcsim import catalog
from small_points import SMALL, every_design
from support import assert_in_lock_step, command_line

SDM = {"design": "ledacrypt.sdm", "params": SMALL["ledacrypt.sdm"]}


def edited_export(folder, module, old, new):
    path = pqcsim.export(SDM, folder) / "rtl" / f"ledacrypt_sdm{module}.sv"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return folder


def test_every_design_has_a_small_point():
    assert set(SMALL) == set(catalog.designs())


@every_design
def test_model_and_rtl_agree_on_every_port(config):
    assert_in_lock_step(config)


@pytest.mark.parametrize(("design", "axi"), [("ledacrypt.encrypt", 64), ("less.rref", 32)])
def test_so_do_their_wrappers(design, axi):
    assert_in_lock_step(design, axi=axi, **SMALL[design])


def test_a_late_phase_is_named_with_its_cycle(tmp_path):
    folder = edited_export(tmp_path / "sdm", "", "PipelineDepth - 4", "PipelineDepth - 3")
    finished = command_line("lockstep", folder, "--json", "--trace", tmp_path / "both.vcd")
    found = json.loads(finished.stdout)["divergence"]
    assert finished.returncode == 1
    assert (found["port"], found["rtl"]) == ("phase_o", "drain")
    # The model leaves its first drain just after the first cycle of that phase plus its length.
    run = pqcsim.run(SDM)
    assert run.io_phases["load"] < found["cycle"] < run.cycles + run.io_cycles
    assert "$scope module rtl" in (tmp_path / "both.vcd").read_text()


def test_a_wrong_word_is_named_with_its_values(tmp_path):
    folder = edited_export(tmp_path, "_accumulator", "sum_o ^ aligned_i", "sum_o | aligned_i")
    found = pqcsim.lockstep(folder).divergence
    first_word = pqcsim.run(SDM).array("product")[:2]
    assert found.port == "product_data_o[15:0]"
    assert int(found.model, 16) == int.from_bytes(first_word.tobytes(), "little")
    assert found.model != found.rtl


def test_an_untouched_export_agrees(tmp_path):
    finished = command_line("lockstep", pqcsim.export(SDM, tmp_path), "--repeat", "2")
    assert finished.returncode == 0
    assert "agree on every port" in finished.stdout


def test_a_folder_that_is_no_export_is_refused(tmp_path):
    with pytest.raises(pqcsim.InputError, match=r"manifest\.json: cannot read it"):
        pqcsim.lockstep(tmp_path)
