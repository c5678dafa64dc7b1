#include "bindings/common.hpp"
#include "forecast/standardise.hpp"

namespace corrfast::bindings {

void bind_forecast(py::module_& module) {
    module.def("standardise", [](py::array returns, py::array weights, float decay, Index stale_run,
                                 py::array order, py::array scales, py::array tables) {
        const Index days = returns.shape(0), n = returns.shape(1), size = days * n;
        const double* first = view_input<double>(returns, size);
        const Standardising how{view_input<double>(weights, days), decay, stale_run};
        float* table = view_output<float>(tables, 3 * size);
        const Standardised out{view_output<std::int64_t>(order, n), view_output<double>(scales, n),
                               table, table + size, table + 2 * size};
        run(1, [&](auto&) { standardise(first, days, n, how, out); });
    });
}

}  // namespace corrfast::bindings
