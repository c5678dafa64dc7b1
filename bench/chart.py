"""The picture in docs/benchmarks.md."""

from matplotlib.figure import Figure

from corrfast.report.style import BLUE, GREY


def save_chart(ratios, title, path):
    names = sorted(ratios, key=ratios.get)
    figure = Figure((8, 1.2 + 0.26 * len(names)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(names, [ratios[name] - 1 for name in names], left=1, color=BLUE)
    axes.bar_label(bars, [f"{ratios[name]:.1f}x" for name in names], padding=3)
    axes.axvline(2, color=GREY, linewidth=0.8, linestyle=":", zorder=0)
    axes.set(xscale="log", xlim=(0.9, 2 * max(ratios.values())), title=title)
    axes.set_xticks([1, 2, 5, 10, 20, 50, 100, 200], [1, 2, 5, 10, 20, 50, 100, 200])
    axes.set_xlabel("times the speed of the fastest peer")
    axes.margins(y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)
