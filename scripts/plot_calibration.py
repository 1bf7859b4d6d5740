"""Draws the manual's plot of predicted against measured values:  plot_calibration.py FILE"""

import sys

import matplotlib.pyplot as plt
import pqcsim
from matplotlib.ticker import NullFormatter, StrMethodFormatter

PANELS = {"lut": "LUTs", "ff": "flip-flops", "delay_ns": "logic delay, ns"}
MARKERS = "os^vD<>PX*hp"


def main(output: str) -> None:
    fits = pqcsim.calibrate()
    figure, panels = plt.subplots(1, len(PANELS), figsize=(10, 4.3), layout="constrained")
    for axes, (name, title) in zip(panels, PANELS.items(), strict=True):
        for index, (design, fit) in enumerate(fits.items()):
            points = [each for each in fit.left_out if each.measurement.values.get(name)]
            measured = [each.measurement.values[name] for each in points]
            predicted = [each.predicted[name] for each in points]
            marker = MARKERS[index % len(MARKERS)]
            axes.loglog(measured, predicted, marker, fillstyle="none", markersize=5, label=design)
        low, high = ends = axes.get_xlim()
        band = [0.85 * low, 0.85 * high], [1.15 * low, 1.15 * high]
        axes.fill_between(ends, *band, color="0.88", zorder=0, label="± 15 %")
        axes.set(title=title, xlabel="measured", xlim=ends, ylim=ends, aspect="equal")
        for axis in (axes.xaxis, axes.yaxis):
            if name == "delay_ns":
                axis.set_ticks([tick for tick in (1, 2, 5, 10, 20, 50) if low < tick < high])
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axis.set_minor_formatter(NullFormatter())
    panels[0].set_ylabel("predicted")
    legend = panels[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside lower center", ncols=6, frameon=False)
    figure.savefig(output, dpi=110)


if __name__ == "__main__":
    main(sys.argv[1])
