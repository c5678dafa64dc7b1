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

}  // namespace

void bind_portfolio(py::module_& module) {
    module.def("hrp_weights", [](py::array matrices, double tolerance, int workers,
                                 py::array weights, py::array vols, double rounding, int method,
                                 int kind) {
        const Batch batch = view_batch(matrices, tolerance);
        const Volatilities given = view_volatilities(vols, batch);
        const Reals out = view_reals(weights, batch.count * batch.n);
        return run(workers, [&](auto& execution) {
            hrp_weights(batch, execution, given, Method(method), LeafOrder(kind), rounding, out);
        });
    });
    module.def("min_variance_weights",
               [](py::array matrices, double tolerance, int workers, py::array weights,
                  py::array vols, double rounding, bool long_only) {
                   const Batch batch = view_batch(matrices, tolerance);
                   const Volatilities given = view_volatilities(vols, batch);
                   const Reals out = view_reals(weights, batch.count * batch.n);
                   return run(workers, [&](auto& execution) {
                       min_variance_weights(batch, execution, given, long_only, rounding, out);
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
