#include "bindings/common.hpp"
#include "portfolio/kernels.hpp"

namespace corrfast::bindings {
namespace {

// (count, n), or (n,) for all alike, or empty for covariances.
Volatilities view_volatilities(const py::array& vols, const Batch& batch) {
    if (vols.size() == 0) return {nullptr, 0};
    const bool shared = vols.ndim() == 1;
    return {view_input<double>(vols, (shared ? 1 : batch.count) * batch.n), shared ? 0 : batch.n};
}

// Each is shaped as volatilities are.
Bounds view_bounds(const py::array& low, const py::array& high, const Batch& batch) {
    const Volatilities lows = view_volatilities(low, batch);
    return {lows.data, view_input<double>(high, low.size()), lows.stride};
}

}  // namespace

void bind_portfolio(py::module_& module) {
    module.def("hrp_weights", [](py::array matrices, double tolerance, int workers,
                                 py::array weights, py::array vols, py::array low, py::array high,
                                 double rounding, int method, int kind) {
        const Batch batch = view_batch(matrices, tolerance);
        const Volatilities given = view_volatilities(vols, batch);
        const Bounds bounds = view_bounds(low, high, batch);
        const Reals out = view_reals(weights, batch.count * batch.n);
        return run(workers, [&](auto& execution) {
            hrp_weights(batch, execution, given, bounds, Method(method), LeafOrder(kind), rounding,
                        out);
        });
    });
    module.def("min_variance_weights", [](py::array matrices, double tolerance, int workers,
                                          py::array weights, py::array vols, py::array low,
                                          py::array high, double rounding, bool long_only) {
        const Batch batch = view_batch(matrices, tolerance);
        const Volatilities given = view_volatilities(vols, batch);
        const Bounds bounds = view_bounds(low, high, batch);
        const Reals out = view_reals(weights, batch.count * batch.n);
        return run(workers, [&](auto& execution) {
            min_variance_weights(batch, execution, given, bounds, long_only, rounding, out);
        });
    });
    module.def("stress", [](py::array matrices, double tolerance, int workers, py::array result,
                            py::array levels, double rounding) {
        const Batch batch = view_batch(matrices, tolerance);
        const double* wanted = view_input<double>(levels, batch.count);
        const Reals out = view_reals(result, batch.count * batch.n * batch.n);
        return run(workers,
                   [&](auto& execution) { stress(batch, execution, wanted, rounding, out); });
    });
}

}  // namespace corrfast::bindings
