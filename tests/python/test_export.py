import subprocess
import sys
from pathlib import Path

import pqcsim
import pytest
from pqcsim import catalog
from support import ROOT, assert_yosys_reads_alike, command_line, load, make

SMALL = {"p": 203, "weight": 9, "bw": 16, "cores": 4}


@pytest.fixture
def folder(tmp_path):
    return pqcsim.export("ledacrypt.sdm", tmp_path / "first", **SMALL)


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_make_sim_passes_after_the_folder_is_moved(tmp_path):
    arguments = ["--set", "n=9", "--set", "k=10", "-o", tmp_path / "first"]
    assert command_line("export", "less.rref", *arguments).returncode == 0
    moved = (tmp_path / "first").rename(tmp_path / "a name with spaces")
    finished = make(moved, "sim")
    assert finished.returncode == 0, finished.stdout
    assert "after 188 cycles" in finished.stdout
    assert load(moved / "manifest.json")["cycles"] == 188


def test_an_export_has_no_path_back(folder):
    for path in folder.rglob("*.*"):
        text = path.read_text()
        assert not any(str(place) in text for place in (folder, ROOT, catalog.DATA_ROOT))
    manifest = load(folder / "manifest.json")
    assert "= 203," in (folder / manifest["files"][-1]).read_text()


@pytest.mark.parametrize(
    ("module", "old", "new", "message"),
    [
        ("_accumulator", "sum_o ^ aligned_i", "sum_o | aligned_i", "of product is wrong"),
        ("", "PipelineDepth - 4", "PipelineDepth - 3", "drain took 12 cycles, not 9"),
        (
            "_controller",
            "if (in_flight_q == '0) state_d",
            "if (1'b0) state_d",
            "stalled in phase 7",
        ),
        ("_controller", "      step_q <= '0;\n", "", "FAIL"),
    ],
    ids=["wrong word", "wrong count", "hang", "missing reset"],
)
def test_make_sim_fails_on_broken_rtl(folder, module, old, new, message):
    replace_in(folder / "rtl" / f"ledacrypt_sdm{module}.sv", old, new)
    finished = make(folder, "sim", "SIM=icarus")
    assert finished.returncode != 0
    assert message in finished.stdout


@pytest.mark.full
def test_make_sim_fails_under_verilator_too(folder):
    replace_in(folder / "rtl" / "ledacrypt_sdm_accumulator.sv", "sum_o ^", "sum_o |")
    finished = make(folder, "sim")
    assert finished.returncode != 0
    assert "of product is wrong" in finished.stdout


@pytest.mark.full
@pytest.mark.parametrize("target", ["lint", "synth"])
def test_the_other_make_targets(tmp_path, target):
    finished = make(pqcsim.export("less.rref", tmp_path, n=5, k=3), target)
    assert finished.returncode == 0, finished.stdout


def test_fusesoc_runs_the_testbench(tmp_path):
    folder = pqcsim.export("less.rref", tmp_path, n=5, k=3)
    fusesoc = Path(sys.executable).with_name("fusesoc")
    command = [fusesoc, "--cores-root", ".", "run", "--target", "sim", "pqcsim:export:less_rref"]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "PASS" in finished.stdout, finished.stdout + finished.stderr


def test_constraints_follow_the_device(tmp_path):
    artix = pqcsim.export("ledacrypt.sdm", tmp_path / "a", clock_mhz=125, **SMALL)
    assert "-period 8.000" in (artix / "ledacrypt_sdm.xdc").read_text()
    assert "-part xc7a100tcsg324-1" in (artix / "vivado.tcl").read_text()
    spartan = pqcsim.export(
        "ledacrypt.sdm", tmp_path / "s", device="xc6slx16", clock_mhz=50, **SMALL
    )
    assert "20.000 ns" in (spartan / "ledacrypt_sdm.ucf").read_text()
    assert not (spartan / "vivado.tcl").exists()


def test_nothing_is_overwritten_unasked(folder):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(pqcsim.InputError, match="exists already"):
        pqcsim.export("ledacrypt-1", folder)
    assert load(folder / "manifest.json")["params"]["p"] == 203
    pqcsim.export("ledacrypt-1", folder, force=True)
    assert load(folder / "manifest.json")["cycles"] == 3362
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_verilator_build_is_reused_for_other_operands(monkeypatch):
    pqcsim.run("ledacrypt.sdm", level="rtl", **SMALL)
    monkeypatch.setattr("pqcsim.rtl.verilator.run_tool", lambda *_: pytest.fail("built again"))
    rtl, cycle = (pqcsim.run("ledacrypt.sdm", level=x, seed=9, **SMALL) for x in ("rtl", "cycle"))
    assert rtl.output == cycle.output


@pytest.mark.parametrize(
    ("design", "params"),
    [
        ("less.rref", {"n": 7, "k": 5, "q": 3329, "lanes": 3}),
        ("ledacrypt.encrypt", {"p": 101, "t": 9, "bw": 12, "cores": 2}),
        ("ledacrypt.encrypt", {"p": 101, "bw": 12, "multiplier": "ddm", "karatsuba_levels": 2}),
        ("rainbow.core", {"field": 16, "v1": 3, "o1": 2}),
    ],
)
def test_yosys_reads_the_rtl_as_the_simulators_do(design, params):
    assert_yosys_reads_alike(design, **params)
