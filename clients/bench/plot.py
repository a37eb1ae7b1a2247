#!/usr/bin/env python3
"""Draws the CSV file of rocfft-bench: a sweep as bandwidth against length, a suite as speedup by
family. The picture's format follows its name: .svg, .png or .pdf."""

import argparse
import csv
import sys
from statistics import geometric_mean

import matplotlib.pyplot as plt

OURS, PEER = "#1f6fb2", "#d9822b"


def draw_bandwidth(axes, rows):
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


def draw_speedup(axes, rows):
    families = {}
    for row in rows:
        if row["speedup"]:
            families.setdefault(row["family"], []).append(float(row["speedup"]))
    if not families:
        raise ValueError("no problem was timed beside another library")
    means = [geometric_mean(speedups) for speedups in families.values()]
    labels = [f"{family}\n{mean:.2f}" for family, mean in zip(families, means)]
    axes.bar(labels, means, color=OURS, alpha=0.6, label="geometric mean")
    dots = [(x, speedup) for x, speedups in enumerate(families.values()) for speedup in speedups]
    axes.plot(*zip(*dots), ".", color="black", markersize=4, label="one problem")
    axes.axhline(1, color=PEER, label=rows[0]["peer"])
    axes.set_ylabel(f"speedup over {rows[0]['peer']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv")
    parser.add_argument("picture")
    parser.add_argument("--title", help="such as the name of the device")
    arguments = parser.parse_args()

    plt.rcParams.update({"svg.fonttype": "none", "text.parse_math": False})
    figure, axes = plt.subplots(figsize=(9, 4.5), layout="constrained")
    try:
        with open(arguments.csv, encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, restval=""))
        if not rows:
            raise ValueError("it holds no results")
        is_sweep = all(row["family"] == "sweep" for row in rows)
        (draw_bandwidth if is_sweep else draw_speedup)(axes, rows)
        axes.set_title(arguments.title)
        axes.grid(axis="y", alpha=0.3)
        axes.legend()
        figure.savefig(arguments.picture, dpi=150)
    except KeyError as column:
        sys.exit(f"{arguments.csv}: there is no column {column}")
    except (OSError, ValueError) as error:
        sys.exit(f"{arguments.csv}: {error}")


if __name__ == "__main__":
    main()
