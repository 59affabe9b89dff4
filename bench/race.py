"""Benchmarks Bulkkot against its peers, and verifies its image. bench/race builds them and runs this."""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from reference import compare_with_reference

BENCH_DIRECTORY = Path(__file__).resolve().parent
PARTICLE_WORKLOADS = ("sparks", "swirl", "smoke")
# The SFML peer and reference.py implement these.
BASIC_WORKLOADS = (*PARTICLE_WORKLOADS, "sprites")
MAX_VERIFIED_COUNT = 1_000_000


class Case(NamedTuple):
    workload: str
    count_: int
    diameter: float
    target: float
    gl33: bool = False
    # Where the peers would need minutes and tens of gigabytes for `count_`, they draw only this many.
    peer_count: int | None = None

    def __str__(self) -> str:
        return (f"{self.count_:,} × {self.workload} of {self.diameter:g} px" + (", OpenGL 3.3" if self.gl33 else "")
                + (f" (peers: {self.peer_count:,})" if self.peer_count else ""))


CASES = [
    Case("sparks", 1_000_000, 2, 25),
    Case("sparks", 1_000_000, 2, 2, gl33=True),
    Case("sparks", 10_000, 2, 2),
    Case("sparks", 100_000, 8, 4),
    Case("sparks", 20_000, 20, 2),
    Case("swirl", 1_000_000, 2, 15),
    Case("smoke", 10_000, 32, 2),
    Case("sprites", 10_000, 32, 2.5),
    Case("sprites", 100_000, 32, 10),
    Case("effects", 500, 5, 4),
    Case("tiles", 300, 32, 2),
    Case("labels", 2_000, 14, 2.5),
]
GPU_CASES = [case._replace(target=2) for case in CASES] + [
    Case("sparks", 100_000_000, 2, 2, peer_count=5_000_000),
    Case("sparks", 100_000_000, 2, 2, gl33=True, peer_count=5_000_000),
    Case("sparks", 10_000_000, 8, 2, peer_count=2_000_000),
    Case("sparks", 2_000_000, 20, 2, peer_count=500_000),
    Case("swirl", 100_000_000, 2, 2, peer_count=5_000_000),
    Case("smoke", 1_000_000, 32, 2, peer_count=200_000),
    Case("sprites", 1_000_000, 32, 2),
    Case("sprites", 10_000_000, 32, 2, peer_count=2_000_000),
    Case("effects", 50_000, 5, 2, peer_count=5_000),
    Case("labels", 200_000, 14, 2),
]


def run_command(*command: object, env: dict[str, str] | None = None) -> str:
    result = subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True, timeout=300)
    if result.returncode:
        sys.exit(f"{Path(str(command[0])).name} failed: {result.stderr.strip()[-300:]}")
    return result.stdout


def measure_fastest_peer(case: Case, sfml: Path, includes_godot: bool) -> tuple[float, str]:
    """The frame time in ms, scaled linearly from `peer_count` to the case's count, and the peer's name."""
    display: list[str] = [] if os.environ.get("DISPLAY") else ["xvfb-run", "-a"]
    peers: dict[str, list[object]] = {"LÖVE": ["love", BENCH_DIRECTORY / "love"]}
    if case.workload in BASIC_WORKLOADS:
        peers["SFML"] = [sfml]
    if includes_godot and case.workload in PARTICLE_WORKLOADS:
        peers["Godot"] = ["godot3-runner", "--path", BENCH_DIRECTORY / "godot", "--audio-driver", "Dummy",
                          "--fixed-fps", 60, "-s", "peer.gd", "--"]
    count = case.peer_count or case.count_
    peer_ms, name = min((float(run_command(*display, *peer, case.workload, count, case.diameter).split()[-1]), name)
                        for name, peer in peers.items())
    return peer_ms * case.count_ / count, name


def measure_bulkkot_ms(case: Case, bulkkot: Path, screenshot: Path) -> tuple[float, float, int]:
    """The frame time that `profile` reports, the one measured by the wall clock, and the frame count."""
    env = {**os.environ, "BULKKOT_OPENGL_VERSION": "3.3" if case.gl33 else "4.3"}

    def run_profile(frames: int) -> tuple[float, float]:
        start = time.monotonic()
        report = run_command(bulkkot, "profile", "--workload", case.workload, "--count", case.count_, "--diameter",
                             f"{case.diameter:g}", "--frames", frames, "--json", "--shot", screenshot, env=env)
        return json.loads(report)["runs"][0]["median_ms"], 1000 * (time.monotonic() - start)

    run_profile(1)  # Fills the driver's shader cache.
    estimate_ms, short_wall = run_profile(5)
    extra_frames = int(min(max(2000 / max(estimate_ms, 0.01), 10), 600))
    median, long_wall = run_profile(5 + extra_frames)
    return median, (long_wall - short_wall) / extra_frames, 5 + extra_frames


def run_benchmarks(build: Path, cases: list[Case], includes_godot: bool) -> int:
    """Prints a row of a Markdown table for each case, and returns the number of failures."""
    print("| Workload | Bulkkot, ms | Fastest peer, ms | Ratio | Goal |\n|---|--:|--:|--:|--:|")
    failure_count = 0
    with tempfile.TemporaryDirectory() as directory:
        screenshot = Path(directory, "screenshot.png")
        for case in cases:
            frame_ms, wall, frames = measure_bulkkot_ms(case, build / "bulkkot", screenshot)
            peer_ms, peer_name = measure_fastest_peer(case, build / "sfml_peer", includes_godot)
            error = ""
            if case.workload in BASIC_WORKLOADS and case.count_ <= MAX_VERIFIED_COUNT:
                is_correct, statistics = compare_with_reference(screenshot, *case[:3], frames)
                error = "" if is_correct else f" The image is wrong: {statistics}."
            if wall > 1.5 * frame_ms + 0.5:
                error += f" The wall clock shows {wall:.1f} ms."
            ratio = peer_ms / frame_ms
            print(f"| {case} | {frame_ms:.2f} | {peer_ms:.2f} ({peer_name}) | {ratio:.1f}× | {case.target:g}× |{error}",
                  flush=True)
            failure_count += bool(error) or ratio < case.target
    return failure_count


def main(build: str, *arguments: str) -> None:
    is_gpu = arguments == ("--gpu",)
    cases = GPU_CASES if is_gpu else CASES
    if arguments and not is_gpu:
        try:
            workload, count, diameter, target = arguments if len(arguments) > 3 else (*arguments, "2")
            cases = [Case(workload, int(count), float(diameter), float(target))]
        except ValueError:
            sys.exit("Usage: bench/race [--gpu | WORKLOAD COUNT DIAMETER [TARGET_RATIO]]")
    failure_count = run_benchmarks(Path(build), cases, is_gpu)
    print(f"\n{len(cases) - failure_count} of {len(cases)} goals met")
    sys.exit(failure_count > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
