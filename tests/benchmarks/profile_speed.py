"""Times `cuwhy profile` against ncu: whole processes, and the same launches.

Usage: python3 tests/benchmarks/profile_speed.py BUILD_FOLDER [RUNS]
Build the targets cuwhy, cuwhy-page and sample-timed first.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


def run(command: list[str], given: str = "") -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.run(command, input=given, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, output


def last_line(output: str) -> Any:
    return json.loads(output.splitlines()[-1])


def peak_mebibytes(command: list[str]) -> float:
    """The largest resident size of the command or any process under it."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def main(build: Path, runs: int) -> None:
    program = str(build / "samples" / "timed")
    profile = [str(build / "bin" / "cuwhy"), "profile", "--json", "--", program]
    names = last_line(run([str(build / "bin" / "cuwhy-page")], '{"op": "names"}')[1])["result"]
    values = last_line(run(profile)[1])["kernels"][0]["values"]
    # A profile takes a launch's size from the call, not from counters.
    counted = values.keys() - {"blocks", "warps"}
    metrics = [name["metric"] for name in names if name["metric"] and name["name"] in counted]
    ncu = ["ncu", "--clock-control", "none", "--cache-control", "none"]
    ncu += ["--metrics", ",".join(metrics), "--kernel-name-base", "demangled"]
    # The first filter suits any program, as cuwhy's does. The second needs to know that the first
    # two launches of each of this one's three kernels are its first six.
    by_kernel = [*ncu, "--kernel-id", ":::^(1|2)$", program]
    by_number = [*ncu, "--launch-count", "6", program]

    everything = ["ncu", "--clock-control", "none", "--set", "full"]
    everything += ["--kernel-name-base", "demangled", "--kernel-id", ":::^(1|2)$", program]

    print(f"{len(metrics)} counters; medians of {runs}")
    print("launches  alone   cuwhy   ncu --kernel-id  ncu --launch-count  ncu --set full")
    commands = ([program], profile, by_kernel, by_number, everything)
    for launches in ("9", "10000"):
        rounds = [[run([*command, launches]) for command in commands] for _ in range(runs)]
        assert last_line(rounds[0][1][1])["program"]["values"]["counted_launches"] == 6
        assert all(output.count(metrics[0] + " ") == 6 for _, output in rounds[0][2:4])
        assert rounds[0][4][1].count("Section: Occupancy") == 6
        alone, ours, *theirs = (
            statistics.median(s for s, _ in side) for side in zip(*rounds, strict=True)
        )
        ratios = "    ".join(f"{seconds:.2f} s, {seconds / ours:.2f}x" for seconds in theirs)
        print(f"{launches:>8}  {alone:.2f} s  {ours:.2f} s  {ratios}", flush=True)

    print("with 90% of the memory in use: kernels counted, and seconds of counting")
    for choice in ([], ["--kernel", "gather<4>"]):
        report = last_line(run([*profile[:2], *choice, *profile[2:], "90", "full"])[1])
        whole = [kernel for kernel in report["kernels"] if kernel["values"].keys() >= counted]
        print(f"{len(whole):>8}  {report['program']['values']['paused_time']:.2f}", flush=True)

    print("launches  seconds  peak MiB")
    for launches in ("200000", "1000000"):
        start = time.perf_counter()
        peak = peak_mebibytes([*profile, launches])
        print(f"{launches:>8}  {time.perf_counter() - start:7.2f}  {peak:8.0f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 3)
