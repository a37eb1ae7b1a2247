#!/usr/bin/env python3
"""Draws the CSV file of rocfft-bench: a sweep as bandwidth against length, a suite as speedup by
family, or as time in copies if it had no peer. The picture's format follows its name: .svg, .png or
.pdf."""

import argparse
import csv
import sys
from statistics import geometric_mean
from typing import Any

Row = dict[str, str]

VERSION = "@STOCKADE_VERSION@"  # filled in by the build
OURS, PEER = "#1f6fb2", "#d9822b"


def draw_bandwidth(axes: Any, rows: list[Row]) -> None:
    series = [
        ("copy", "copy_ms", "gray"),
        (rows[0]["peer"], "peer_ms", PEER),
        ("Stockade", "stockade_ms", OURS),
    ]
    for label, column, color in series:
        timed = [row for row in rows if row[column]]
        lengths = [int(row["shape"]) for row in timed]
        rates = [int(row["bytes"]) / float(row[column]) / 1e6 for row in timed]
        if timed:
            axes.plot(lengths, rates, ".", markersize=4, color=color, label=label)
    axes.set_xlabel(f"length ({rows[0]['type']}, {rows[0]['precision']} precision)")
    axes.set_ylabel("GB/s, input plus output")
    axes.set_ylim(bottom=0)


def draw_by_family(axes: Any, figures: list[tuple[str, float]]) -> None:
    families: dict[str, list[float]] = {}
    for family, figure in figures:
        families.setdefault(family, []).append(figure)
    means = [geometric_mean(values) for values in families.values()]
    labels = [f"{family}\n{mean:.2f}" for family, mean in zip(families, means)]
    axes.bar(labels, means, color=OURS, alpha=0.6, label="geometric mean")
    dots = [(x, value) for x, values in enumerate(families.values()) for value in values]
    axes.plot(*zip(*dots), ".", color="black", markersize=4, label="one problem")


def draw_suite(axes: Any, rows: list[Row]) -> None:
    speedups = [(row["family"], float(row["speedup"])) for row in rows if row["speedup"]]
    if speedups:
        draw_by_family(axes, speedups)
        axes.axhline(1, color=PEER, label=rows[0]["peer"])
        axes.set_ylabel(f"speedup over {rows[0]['peer']}")
    else:
        copies = [float(row["stockade_ms"]) / float(row["copy_ms"]) for row in rows]
        draw_by_family(axes, list(zip((row["family"] for row in rows), copies)))
        axes.axhline(1, color="gray", label="copy")
        axes.set_ylabel("time, in copies of the data")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv")
    parser.add_argument("picture")
    parser.add_argument("--title", help="such as the name of the device")
    parser.add_argument("--version", action="version", version=f"version {VERSION}")
    arguments = parser.parse_args()
    try:
        import matplotlib.pyplot as plt
    except ImportError:
        sys.exit(f"{parser.prog} needs matplotlib (on Debian, python3-matplotlib)")

    plt.rcParams.update({"svg.fonttype": "none", "text.parse_math": False})
    figure, axes = plt.subplots(figsize=(9, 4.5), layout="constrained")
    try:
        with open(arguments.csv, encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, restval=""))
        if not rows:
            raise ValueError("it holds no results")
        is_sweep = all(row["family"] == "sweep" for row in rows)
        (draw_bandwidth if is_sweep else draw_suite)(axes, rows)
        axes.set_title(arguments.title)
        axes.grid(axis="y", alpha=0.3)
        axes.legend()
        figure.savefig(arguments.picture, dpi=150)
    except KeyError as column:
        parser.exit(2, f"{arguments.csv}: there is no column {column}\n")
    except (OSError, ValueError, ZeroDivisionError) as error:
        parser.exit(2, f"{arguments.csv}: {error}\n")


if __name__ == "__main__":
    main()
