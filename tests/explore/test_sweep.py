import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client
from joblib import parallel_config

from aesgen import paths, run_sweep
from aesgen.explore.sweep import job, search, workers
from aesgen.explore.sweep import run as sweeping
from aesgen.explore.sweep.space import option_space
from aesgen.inputs.profile import Profile
from aesgen.proof.result import Proof

PROFILE = "target: atmega328p\ncore: asm\noptimize: Os\nbudget: {rom: 1500, ram: 300}\n"
SMALL = ("--vary", "tables=sbox", "--vary", "table_memory=flash")


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """No results yet, but the compilers and simulators that are already built."""
    folder = tmp_path / "cache"
    folder.mkdir()
    for name in ("toolchains", "simulators"):
        (paths.cache() / name).mkdir(exist_ok=True)
        (folder / name).symlink_to(paths.cache() / name)
    monkeypatch.setenv("AESGEN_CACHE", str(folder))
    with parallel_config("sequential"):  # so that jobs see this cache and the tests' patches
        yield folder


def entries(cache):
    return [path for path in cache.glob("sweep/*/*") if path.suffix != ".part"]


def results(folder="generated/node"):
    return list(csv.DictReader(Path(folder, "results.csv").read_text().splitlines()))


@pytest.mark.quick
def test_the_space_keeps_what_the_profile_fixes():
    assert len(option_space(Profile(target="telosb")).bases) > 20_000
    axes = option_space(Profile(target="telosb", tables="words", optimize="O2"), ["data_width=16,32"]).axes
    assert (axes["tables"], axes["optimize"], axes["compiler"]) == (["words"], ["O2"], ["gcc", "clang"])
    assert (axes["offload"], axes["key_storage"]) == (["none"], ["context"])
    assert set(axes["data_width"]) == {None, 16, 32}
    assert True not in axes["mix16"]
    opted_in = option_space(Profile(target="telosb"), ["offload=off,CC2420", "key_storage=global", "core=asm"]).axes
    assert (opted_in["offload"], opted_in["key_storage"]) == (["none", "cc2420"], ["global"])


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("tabels=sbox", "did you mean tables?"),
        ("unroll=some", "not one of"),
        ("unroll", "expected key=a,b"),
        ("offload=none,onchip", "aesgen targets onchip"),
    ],
)
@pytest.mark.quick
def test_a_bad_axis(aesgen, write, vary, message):
    result = aesgen("sweep", write(PROFILE), "--vary", vary)
    assert result.exit_code == 2
    assert message in result.stderr


def test_on_a_32_bit_chip_no_table_goes_to_flash(aesgen, write):
    printed = aesgen("sweep", write("target: ch32v003\ncore: asm\noptimize: Os")).stdout
    assert {row["table_memory"] for row in results() if row["tables"] != "computed"} == {"ram"}
    assert ("zero wait states" in printed, "The pick: Proved" in printed) == (True, True)


def test_the_pick_builds_and_reproduces_its_figures(aesgen, write):
    write("base: atmega328p\n", "boards/mine.yaml")
    profile = write(PROFILE.replace("atmega328p", "boards/mine.yaml") + "workload: {messages_per_key: 10}")
    result = json.loads(aesgen("sweep", profile, *SMALL, "--json").stdout)
    best = result["best"]
    assert (best["unroll"], best["key_schedule"]) == ("round", "precomputed")
    assert {point["status"] for point in result["front"]} == {"verified"}
    assert result["measured_points"] == len(results()) == result["legal_points"] / 2  # fast_modes changes nothing here

    report = json.loads(aesgen("build", "generated/node/best.yaml", "--json", "--cases=5").stdout)
    assert best["cycles"] == round(report["workload"]["cycles"] + report["functions"]["aes_init"]["cycles"] / 10, 1)
    assert (best["rom_bytes"], best["ram_bytes"]) == (report["rom_bytes"] + 255, report["ram_bytes"])


@pytest.mark.parametrize(
    ("objective", "column"), [("rom", "rom_bytes"), ("ram", "ram_bytes"), ("energy", "modelled_energy_uj")]
)
def test_objectives(aesgen, write, objective, column):
    assert "pick" in aesgen("sweep", write(PROFILE), *SMALL, "--minimize", objective).stdout
    within = [row for row in results() if row["within_budget"] == "true"]
    assert min(within, key=lambda row: float(row[column]))["pick"] == "true"


def test_nothing_fits(aesgen, write):
    aesgen("sweep", write(PROFILE), *SMALL)
    result = aesgen("sweep", write(PROFILE), *SMALL, "--set", "budget.rom=700")
    assert result.exit_code == 1
    assert re.search(r"unroll:none.*ROM.* 7\d\d .* 700", result.stderr)
    assert not Path("generated/node/best.yaml").exists()


def test_a_point_that_fails_verification_is_a_fault_and_leaves_the_front(aesgen, write, own_cache, monkeypatch):
    render = job.render_sources

    def leaky(plan, **flags):
        broken = (plan.options.unroll, plan.options.key_schedule) == ("round", "precomputed")
        return {
            name: text.replace("aes_zeroize(ctx, sizeof *ctx);", "(void)ctx;") if broken else text
            for name, text in render(plan, **flags).items()
        }

    monkeypatch.setattr(job, "render_sources", leaky)
    result = aesgen("sweep", write(PROFILE), *SMALL)
    assert result.exit_code == 1
    assert "FAULT" in result.stderr
    assert [row["unroll"] for row in results() if row["pick"] == "true"] == ["column"]
    assert {row["front"] for row in results() if row["status"] == "fault"} == {"false"}


def test_the_adaptive_search_finds_the_exhaustive_pick(monkeypatch):
    monkeypatch.setattr(search, "USUAL_POINTS", 20)
    profile = Profile(target="msp430f149", core="c", unroll="none", key_schedule="precomputed", budget={"rom": 1500})
    vary = [
        "tables=sbox,sbox_xtime",
        "table_memory=flash",
        "compiler=gcc",
        "optimize=Os,O2",
        "data_width=8,16",
        "local_buffers=no",
        "mix16=no",
    ]
    full, quick = (run_sweep(profile, vary=vary, exhaustive=each) for each in (True, False))
    assert len(quick.points) < len(full.points)
    assert quick.best.costs["cycles"] <= 1.02 * full.best.costs["cycles"]


def test_a_rerun_measures_nothing_but_a_damaged_entry(aesgen, write, own_cache, monkeypatch):
    profile = write(PROFILE)
    aesgen("sweep", profile, *SMALL)
    first, evaluated, evaluate = results(), [], workers.evaluate
    monkeypatch.setattr(workers, "evaluate", lambda *job: evaluated.append(job) or evaluate(*job))
    aesgen("sweep", profile, *SMALL)
    assert not evaluated
    for number, path in enumerate(entries(own_cache)):
        path.write_text(path.read_text().replace('"rom_bytes": ', '"rom_bytes": 1') if number % 2 else "")
    aesgen("sweep", profile, *SMALL)
    assert evaluated
    assert results() == first


def start(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)], start_new_session=True, stderr=subprocess.DEVNULL
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_killed_sweep_is_resumed_by_two_that_share_the_cache(aesgen, write, own_cache):
    command = ["aesgen", "sweep", write(PROFILE), *SMALL]
    killed = start(*command)
    wait_until(lambda: len(entries(own_cache)) >= 4)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    kept = {path: path.read_bytes() for path in entries(own_cache)}
    assert [each.wait() for each in [start(*command, "-o", folder) for folder in "ab"]] == [0, 0]
    assert results("a") == results("b")
    assert all(path.read_bytes() == contents for path, contents in kept.items())


def test_dask_with_a_worker_killed_in_mid_run(aesgen, write, own_cache, tmp_path):
    scheduler_file = tmp_path / "scheduler.json"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    processes = [start("distributed.cli.dask_scheduler", *loopback, "--port", 0, "--scheduler-file", scheduler_file)]
    try:
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().rstrip().endswith("}"))
        address = json.loads(scheduler_file.read_text())["address"]
        processes += [
            start("distributed.cli.dask_worker", address, *loopback, "--nthreads", 1, "--no-nanny") for _ in "ab"
        ]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        command = ["sweep", write(PROFILE), "--vary", "tables=sbox"]
        processes.append(sweep := start("aesgen", *command, "--scheduler", address, "-o", "cluster"))
        wait_until(lambda: len(entries(own_cache)) >= 4)
        processes[1].kill()
        assert sweep.poll() is None
        assert sweep.wait(120) == 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    for path in entries(own_cache):
        path.unlink()
    aesgen(*command, "-o", "local")
    assert results("cluster") == results("local")


def test_the_pick_is_proved_and_a_disproved_one_gives_way(aesgen, write, own_cache, monkeypatch):
    first = json.loads(aesgen("sweep", write(PROFILE), *SMALL, "--json").stdout)
    assert first["proof"]["aes_encrypt_block"] == {"equal": True, "constant_time": True}

    def proved(plan):
        is_pick = all(first["best"][key] == getattr(plan.options, key) for key in ("unroll", "key_schedule"))
        return Proof({}, disproofs={"equal": "a planted disproof"} if is_pick else {})

    monkeypatch.setattr(sweeping, "proved", proved)
    result = aesgen("sweep", "node.yaml", *SMALL, "--json")
    assert (result.exit_code, "a planted disproof" in result.stderr) == (1, True)
    assert json.loads(result.stdout)["best"]["cycles"] > first["best"]["cycles"]
