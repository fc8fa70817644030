"""What ncu's own rules say about each sample program, as rows of tests/programs/ncu-advice.csv.

Usage: python3 tests/benchmarks/profile_ncu_rules.py BUILD_FOLDER [NAME...]
Build the target sample-programs first. The first launch of each kernel is measured.
"""

import csv
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAMS = Path(__file__).parents[1] / "programs"
NCU = ["ncu", "--set", "full", "--clock-control", "none", "--kernel-id", ":::1"]
NCU += ["--csv", "--print-units", "base"]


def advice(program: Path) -> list[str]:
    output = subprocess.run([*NCU, program], capture_output=True, text=True, check=False).stdout
    kernels = defaultdict(list)
    for row in csv.DictReader(line for line in output.splitlines() if line.startswith('"')):
        kernels[row["ID"]].append(row)
    longest = max(kernels.values(), key=duration, default=[])
    # A local speed-up is of one unit of the GPU, and says little about the kernel's time.
    gains = [
        (float(row["Estimated Speedup"]) if row["Estimated Speedup Type"] == "global" else 0, name)
        for row in longest
        if (name := row.get("Rule Name")) and row["Rule Type"] in ("OPT", "WRN")
    ]
    ranked = (f"{name} {gain:.0f}%" if gain else name for gain, name in sorted(gains, reverse=True))
    errors = [line for line in output.splitlines() if line.startswith("==ERROR==")]
    return [program.name, "; ".join(ranked), errors[0] if errors else ""]


def duration(rows: list[dict[str, str]]) -> float:
    times = (row["Metric Value"] for row in rows if row["Metric Name"] == "Duration")
    return float(next(times, "0").replace(",", ""))


def main(build: Path, names: list[str]) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["program", "advice for the longest kernel", "error"])
    names = names or sorted(source.stem for source in PROGRAMS.glob("*/*.cu"))
    # ncu takes its own turn at the GPU, so only its start-up runs side by side.
    with ThreadPoolExecutor(8) as pool:
        for row in pool.map(advice, (build / "samples" / name for name in names)):
            table.writerow(row)
            sys.stdout.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
