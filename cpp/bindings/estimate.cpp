#include "bindings/common.hpp"
#include "estimate/denoise.hpp"
#include "estimate/rolling.hpp"
#include "estimate/sampling.hpp"

namespace corrfast::bindings {
namespace {

Panel view_panel(const py::array& series) {
    const Index assets = series.shape(0), days = series.shape(1);
    return {view_input<double>(series, assets * days), assets, days};
}

// Stretches travel as arrays with a row for each.
constexpr Index stretch_fields = sizeof(Stretch) / sizeof(std::int64_t);

std::span<const Stretch> view_stretches(const py::array& rows) {
    const auto* first = view_input<std::int64_t>(rows, rows.shape(0) * stretch_fields);
    return {reinterpret_cast<const Stretch*>(first), std::size_t(rows.shape(0))};
}

std::span<const std::int64_t> view_starts(const py::array& starts) {
    return {view_input<std::int64_t>(starts, starts.size()), std::size_t(starts.size())};
}

}  // namespace

void bind_estimate(py::module_& module) {
    module.def("copy_series", [](py::array returns, int workers, py::array series) {
        const Index size = returns.itemsize();
        const Table table{returns.data(),   precision_of(returns),     returns.shape(0),
                          returns.shape(1), returns.strides(0) / size, returns.strides(1) / size};
        double* out = view_output<double>(series, returns.size());
        run(workers, [&](auto& execution) { copy_series(table, execution, out); });
    });
    module.def("usability", [](py::array series, Index window, Index longest_gap, double zero_share,
                               bool must_vary, int workers) {
        const Panel panel = view_panel(series);
        const Rules rules{window, longest_gap, zero_share, must_vary};
        std::vector<Stretch> found;
        run(workers, [&](auto& execution) { found = usability(panel, rules, execution); });
        return py::array_t<std::int64_t>({std::ssize(found), stretch_fields},
                                         reinterpret_cast<const std::int64_t*>(found.data()));
    });
    module.def("verdicts_at", [](py::array stretches, py::array starts, py::array verdicts) {
        const Index assets = verdicts.shape(1);
        verdicts_at(view_stretches(stretches), view_starts(starts), assets,
                    view_output<std::int8_t>(verdicts, starts.size() * assets));
    });
    module.def("sample_correlations", [](py::array series, Index window, py::array stretches,
                                         py::array starts, py::array seeds, double same_series,
                                         int workers, py::array result, py::array found) {
        const Panel panel = view_panel(series);
        const Index count = result.shape(0), size = result.shape(1);
        const Draws draws{count,
                          window,
                          size,
                          view_input<std::int64_t>(starts, count),
                          view_input<std::uint64_t>(seeds, count),
                          view_stretches(stretches),
                          same_series};
        const Reals out = view_reals(result, count * size * size);
        auto* sizes = view_output<std::int64_t>(found, count);
        run(workers,
            [&](auto& execution) { sample_correlations(panel, draws, execution, out, sizes); });
    });
    module.def("rolling", [](py::array series, py::array starts, Index window, Index spacing,
                             bool regular, double half_life, int estimate, int workers,
                             py::array verdicts, py::array result) {
        const Panel panel = view_panel(series);
        const Windows windows{view_starts(starts), window, spacing, regular, half_life};
        auto* rows = view_output<std::int8_t>(verdicts, starts.size() * panel.assets);
        const Reals out = view_reals(result, starts.size() * panel.assets * panel.assets);
        run(workers, [&](auto& execution) {
            rolling(panel, windows, Estimate(estimate), execution, rows, out);
        });
    });
    module.def("denoise", [](py::array matrices, double tolerance, int workers, py::array result,
                             int method, double days, double rounding, bool correlations) {
        const Batch batch = view_batch(matrices, tolerance);
        const DenoiseOptions options{Denoising(method), days, rounding, correlations};
        const Reals out = view_reals(result, batch.count * batch.n * batch.n);
        return run(workers, [&](auto& execution) { denoise(batch, execution, options, out); });
    });

    export_order<Verdict>(module, "VERDICTS",
                          {{Verdict::usable, "usable"},
                           {Verdict::incomplete, "incomplete"},
                           {Verdict::stale, "stale"},
                           {Verdict::pegged, "pegged"}});
    export_order<Estimate>(module, "ESTIMATES",
                           {{Estimate::correlation, "correlation"},
                            {Estimate::covariance, "covariance"},
                            {Estimate::ledoit_wolf, "ledoit-wolf"}});
    export_order<Denoising>(module, "DENOISINGS",
                            {{Denoising::clip, "clip"}, {Denoising::nonlinear, "nonlinear"}});
}

}  // namespace corrfast::bindings
