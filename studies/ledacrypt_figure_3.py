"""Redraws Figure 3 of Barenghi et al.:  python ledacrypt_figure_3.py figure.png"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pqcsim
from matplotlib.axes import Axes

HERE = Path(__file__).parent
PUBLISHED_CROSSOVER = 600
CATEGORIES = {14939: "1", 25693: "3", 36877: "5"}


def draw_weights(axes: Axes) -> None:
    frame = pqcsim.sweep(HERE / "ledacrypt-weight.json")
    sparse, dense = frame[frame.design == "ledacrypt.sdm"], frame[frame.design == "ledacrypt.ddm"]
    top = 1.15 * dense.cycles.max()
    for cores, rows in sparse.groupby("cores"):
        axes.plot(rows.weight, rows.cycles, color=plt.get_cmap("viridis")(cores / 13))
        end = rows[rows.cycles < 0.98 * top].iloc[-1]
        if cores % 2 or cores < 5:
            axes.annotate(
                f"{cores:.0f}", (end.weight, end.cycles), (4, -3), textcoords="offset points"
            )
    for row, style in zip(dense.itertuples(), (":", "--"), strict=True):
        axes.axhline(
            row.cycles, color="black", linestyle=style, label=f"dense × {row.multipliers:.0f}"
        )
    axes.plot(
        PUBLISHED_CROSSOVER, dense.cycles.min(), "k*", markersize=11, label="published crossover"
    )
    axes.set(xlabel="weight", ylabel="cycles", ylim=(0, top), xlim=(0, 860))
    axes.set_title("p = 14939: the sparse multiplier on 1 to 11 cores, and the dense one")
    axes.legend(loc="lower right", ncols=3, frameon=False)


def draw_categories(panels: list[Axes]) -> None:
    frame = pqcsim.sweep(HERE / "ledacrypt-categories.json")
    frame["category"] = frame.p.map(CATEGORIES)
    frame["build"] = [
        f"sparse × {row.cores}" if row.multiplier == "sdm" else f"dense × {row.multipliers}"
        for row in frame.itertuples()
    ]
    labels = {"cycles": "KEM cycles", "lut": "LUTs (estimate)", "bram36": "BRAM36 (estimate)"}
    for axes, (column, label) in zip(panels, labels.items(), strict=True):
        table: pd.DataFrame = frame.pivot_table(column, "category", "build", sort=False)
        table.plot.bar(
            ax=axes, rot=0, legend=False, title=label, cmap="cividis", width=0.8, edgecolor="black"
        )
        axes.set_yscale("log" if column == "cycles" else "linear")
    panels[0].figure.legend(
        *panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False
    )


def main(output: str) -> None:
    figure, axes = plt.subplot_mosaic(
        "www;clb", figsize=(8, 6.5), height_ratios=[3, 2], layout="constrained"
    )
    draw_weights(axes["w"])
    draw_categories([axes[name] for name in "clb"])
    figure.savefig(output, dpi=130)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
