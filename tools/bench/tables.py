"""What read_table costs beside pandas, on a file near the size limit and on a very wide one."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from linreg_lessons import read_table

from .own_data import write_table
from .report import Row

BYTES, MOST_MEMORY = 95_000_000, 10
NAMES, MOST_GROWTH = 2_000, 15  # At ten times the names, linear is 10 and quadratic 100.
# The peak is read from /proc, since getrusage would report the benchmark's own if that is larger.
READ = r"""
import re, sys, time, {0}
{0}.{1}(sys.argv[1])
peak = re.findall(r"VmHWM:\s+(\d+)", open("/proc/self/status").read())[0]
print(time.process_time(), int(peak) * 1024)
"""


def cost(module: str, function: str, path: Path) -> tuple[float, float]:
    """The processor seconds and peak bytes of a fresh Python that reads the file."""
    command = [sys.executable, "-W", "ignore", "-c", READ.format(module, function), str(path)]
    seconds, peak = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return float(seconds), float(peak)


def large_file(path: Path) -> list[Row]:
    write_table(path, 5_000)
    header, rows = path.read_bytes().split(b"\n", 1)
    with path.open("wb") as file:
        file.writelines([header + b"\n", *[rows] * round(BYTES / len(rows))])
    size = path.stat().st_size
    seconds, peak = cost("linreg_lessons", "read_table", path)
    peer_seconds, peer_peak = cost("pandas", "read_csv", path)
    what = f"read_table on a CSV file of {size / 1e6:.0f} MB"
    return [
        Row(
            f"{what}, peak memory",
            f"{peak / 1e6:.0f} MB",
            f"pandas {peer_peak / 1e6:.0f} MB",
            f"{peak / peer_peak:.1f}×",
            f"at most {MOST_MEMORY}× the file",
            peak <= MOST_MEMORY * size,
        ),
        Row(
            f"{what}, processor time",
            f"{seconds:.1f} s",
            f"pandas {peer_seconds:.1f} s",
            f"{seconds / peer_seconds:.1f}×",
            "",
            None,
        ),
    ]


def seconds_for(read: Callable[[Path], object], path: Path, names: int) -> float:
    path.write_text("".join(",".join([cell] * names) + "\n" for cell in "x123"), encoding="utf-8")
    start = time.process_time()
    read(path)
    return time.process_time() - start


def repeated_names(path: Path) -> Row:
    few, many = (seconds_for(read_table, path, names) for names in (NAMES, 10 * NAMES))
    peer_few, peer_many = (seconds_for(pd.read_csv, path, names) for names in (NAMES, 10 * NAMES))
    return Row(
        f"read_table with {NAMES:,} equal column names, then {10 * NAMES:,}",
        f"{few:.2f} s, {many:.2f} s",
        f"pandas {peer_few:.2f} s, {peer_many:.2f} s",
        f"{many / peer_many:.1f}×",
        f"grows at most {MOST_GROWTH}×",
        many <= MOST_GROWTH * few,
    )


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        return [*large_file(path), repeated_names(path)]
