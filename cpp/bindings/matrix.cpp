#include "bindings/common.hpp"
#include "matrix/estimate.hpp"
#include "matrix/kernels.hpp"

namespace corrfast::bindings {
namespace {

Reals view_matrices(const py::array& out, Index count, Index n) {
    return view_reals(out, count * n * n);
}

Panel view_panel(const py::array& series) {
    const Index assets = series.shape(0), days = series.shape(1);
    return {view_input<double>(series, assets * days), assets, days};
}

}  // namespace

void bind_matrix(py::module_& module) {
    module.def("canonical_permutation",
               [](py::array matrices, double tolerance, int workers, py::array orders) {
                   const Batch batch = view_batch(matrices, tolerance);
                   auto* out = view_output<std::int64_t>(orders, batch.count * batch.n);
                   return run(workers, [&](auto& execution) {
                       canonical(batch, execution, out, {nullptr, batch.precision});
                   });
               });
    module.def("canonical", [](py::array matrices, double tolerance, int workers,
                               py::array result) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_matrices(result, batch.count, batch.n);
        return run(workers, [&](auto& execution) { canonical(batch, execution, nullptr, out); });
    });
    module.def("permute", [](py::array matrices, double tolerance, int workers, py::array result,
                             py::array orders) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_matrices(result, batch.count, batch.n);
        const bool shared = orders.ndim() == 1;
        const auto* first = view_input<std::int64_t>(orders, (shared ? 1 : batch.count) * batch.n);
        return run(workers, [&](auto& execution) {
            permute(batch, execution, first, shared ? 0 : batch.n, out);
        });
    });
    module.def("pack", [](py::array matrices, double tolerance, int workers, py::array result) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(result, batch.count * batch.n * (batch.n - 1) / 2);
        return run(workers, [&](auto& execution) { pack(batch, execution, out); });
    });
    module.def("unpack", [](py::array matrices, double tolerance, int workers, py::array result) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_matrices(result, batch.count, batch.n);
        return run(workers, [&](auto& execution) { copy(batch, execution, out); });
    });
    module.def("sample_correlations", [](py::array series, Index window, py::array usable,
                                         py::array starts, py::array seeds, double same_series,
                                         int workers, py::array result, py::array found) {
        const Panel panel = view_panel(series);
        const Index count = result.shape(0), size = result.shape(1);
        const Draws draws{count,
                          window,
                          size,
                          view_input<std::int64_t>(starts, count),
                          view_input<std::uint64_t>(seeds, count),
                          view_input<bool>(usable, (panel.days - window + 1) * panel.assets),
                          same_series};
        const Reals out = view_matrices(result, count, size);
        auto* sizes = view_output<std::int64_t>(found, count);
        run(workers,
            [&](auto& execution) { sample_correlations(panel, draws, execution, out, sizes); });
    });
    module.def("rolling", [](py::array series, Index window, Index step, int estimate, int workers,
                             py::array result) {
        const Panel panel = view_panel(series);
        const Reals out = view_matrices(result, (panel.days - window) / step + 1, panel.assets);
        run(workers, [&](auto& execution) {
            rolling(panel, window, step, Estimate(estimate), execution, out);
        });
    });
}

}  // namespace corrfast::bindings
