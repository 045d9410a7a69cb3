#!/usr/bin/env python3
"""Draws the speed-ups in a record of `dioid bench --json` as an SVG chart, on standard output.

Each peer has a panel, each job a row and each graph a colour. The scale is logarithmic and bars
start at 1x, so a loss points left. Only jobs whose answers were equal are drawn.
"""

import argparse
import json
import math
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

PEERS = ("suitesparse", "vendor")
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")  # Okabe and Ito's
WIDTH, NAMES_WIDTH, LABEL_WIDTH, TOP, BAR, ROW_GAP = 860, 120, 44, 76, 10, 7


@dataclass(frozen=True)
class Bar:
    job: str
    graph: str
    speedup: float


@dataclass(frozen=True)
class Layout:
    jobs: list[str]
    graphs: list[str]

    def top_of(self, row: int) -> int:
        return TOP + row * (BAR * len(self.graphs) + ROW_GAP)


def graph_name(result: dict[str, Any], results: list[dict[str, Any]]) -> str:
    """Triangles run on a smaller R-MAT graph, which shares the colour of the large one."""
    if result["job"] == "triangles" and result["graph"].startswith("rmat:"):
        jobs = {other["job"] for other in results if other["graph"] == result["graph"]}
        if jobs == {"triangles"}:
            return next(str(r["graph"]) for r in results if r["graph"].startswith("rmat:"))
    return str(result["graph"])


def bars_against(peer: str, results: list[dict[str, Any]]) -> list[Bar]:
    return [
        Bar(result["job"], graph_name(result, results), result[f"{peer}_ratio"])
        for result in results
        if result["answers"] == "equal" and result[f"{peer}_ratio"]
    ]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def panel(title: str, bars: list[Bar], layout: Layout, left: float, width: float) -> list[str]:
    logs = [math.log10(bar.speedup) for bar in bars]
    low, high = min(*logs, 0), max(*logs, 0.5)

    def x_of(log: float) -> float:
        return left + (width - LABEL_WIDTH) * (log - low) / (high - low)

    mean = 10 ** (sum(logs) / len(logs))
    heading = f"vs {title}: geometric mean {mean:.3g}x"
    shapes = [text(left, TOP - 26, heading, 'font-weight="bold"')]
    height = layout.top_of(len(layout.jobs)) - TOP
    for power in range(math.ceil(low), math.floor(high) + 1):
        shapes.append(box(x_of(power), TOP - 4, 1, height, "#ddd" if power else "#555"))
        shapes.append(text(x_of(power), TOP - 8, f"{10**power:g}x", 'text-anchor="middle"'))
    for bar, log in zip(bars, logs, strict=True):
        series = layout.graphs.index(bar.graph)
        y = layout.top_of(layout.jobs.index(bar.job)) + BAR * series
        start, end = sorted((x_of(0), x_of(log)))
        label = f"{bar.speedup:.0f}" if bar.speedup >= 10 else f"{bar.speedup:.2f}"
        shapes.append(box(start, y, end - start, BAR - 1, COLOURS[series % len(COLOURS)]))
        shapes.append(text(end + 4, y + BAR - 2, label, 'font-size="10"'))
    return shapes


def chart(record: dict[str, Any]) -> str:
    panels = {record[peer]: bars_against(peer, record["results"]) for peer in PEERS}
    panels = {title: bars for title, bars in panels.items() if bars}
    if not panels:
        raise ValueError("no job in it was compared with a peer")
    every = [bar for bars in panels.values() for bar in bars]
    layout = Layout(
        list(dict.fromkeys(bar.job for bar in every)),
        list(dict.fromkeys(bar.graph for bar in every)),
    )
    bottom = layout.top_of(len(layout.jobs))
    height = bottom + 44

    shapes = [box(0, 0, WIDTH, height, "white")]
    shapes.append(text(10, 22, f"{record['dioid']}: times as fast, warm", 'font-size="15"'))
    for series, graph in enumerate(layout.graphs):
        x = WIDTH - 100 * (len(layout.graphs) - series)
        shapes.append(box(x, 12, 10, 10, COLOURS[series % len(COLOURS)]))
        shapes.append(text(x + 14, 21, graph))
    for row, job in enumerate(layout.jobs):
        y = layout.top_of(row) + BAR * len(layout.graphs) / 2 + 3
        shapes.append(text(NAMES_WIDTH - 10, y, job, 'text-anchor="end"'))
    width = (WIDTH - NAMES_WIDTH) / len(panels)
    for column, (title, bars) in enumerate(panels.items()):
        shapes += panel(title, bars, layout, NAMES_WIDTH + column * width, width)

    hardware = [record["gpu"], f"{record['cpu']}, {record['threads']} threads"]
    others = [
        f"{result['job']} on {result['graph']}"
        for result in record["results"]
        if graph_name(result, record["results"]) != result["graph"]
    ]
    for line, words in enumerate(("; ".join(filter(None, hardware)), "; ".join(others))):
        shapes.append(text(10, bottom + 16 + 16 * line, words, 'fill="#555"'))
    size = f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
    font = 'font-family="sans-serif" font-size="11"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *shapes, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", type=Path, help="what `dioid bench --json` wrote")
    path = parser.parse_args().record
    try:
        print(chart(json.loads(path.read_text())))
    except (OSError, ValueError) as error:
        parser.error(f"{path}: {error}")
    except (KeyError, TypeError) as error:
        parser.error(f"{path} is not a record of dioid bench: {error!r}")


if __name__ == "__main__":
    main()
