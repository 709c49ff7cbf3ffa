"""Runs Emberwood and its peers, and measures each process."""
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


@dataclass
class Run:
    seconds: float
    mebibytes: float
    printed: dict[str, Any]


@dataclass
class Row:
    case: str
    measured: str
    goal: str
    met: bool


@dataclass
class Bench:
    program: Path
    folder: Path
    repeats: int
    outline: Path | None
    released: Path | None

    def run(self, command: list[str]) -> Run:
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(command)}")
        return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, json.loads(printed))

    def ours(self, arguments: str, *wrapper: str) -> Run:
        return self.run([*wrapper, str(self.program), *arguments.split(), "--json", "--quiet"])

    def peer(self, script: str, arguments: str) -> dict[str, Any]:
        return self.run([sys.executable, str(HERE / script), *arguments.split()]).printed

    def render(self, scene: str, repeats: int = 1) -> Run:
        """The median run, after two frames that warm the shader cache."""
        self.ours(f"render {scene} --range 0,1 -o ours")
        runs = sorted((self.ours(f"render {scene} -o ours") for _ in range(repeats)), key=lambda run: run.seconds)
        return runs[len(runs) // 2]

    def against_numba(self, scene: str, size: str, repeats: int) -> tuple[float, float]:
        self.ours(f"export graph {scene} -o graph.json")
        turns = [
            (self.render(scene).seconds, self.peer("lava_numba.py", f"graph.json theirs --size {size}")["total_s"])
            for _ in range(repeats)
        ]
        ours, theirs = map(statistics.median, zip(*turns))
        return ours, theirs
