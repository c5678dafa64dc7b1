#include "bindings/common.hpp"
#include "facts/kernels.hpp"

namespace corrfast::bindings {

void bind_facts(py::module_& module) {
    module.def("facts", [](py::array matrices, double tolerance, int workers, py::array table,
                           py::array codes, double noise_edge, double rounding) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* rows =
            reinterpret_cast<Features*>(view_output<double>(table, batch.count * feature_count));
        auto* statuses = reinterpret_cast<Status*>(view_output<std::int8_t>(codes, batch.count));
        return run(workers, [&](auto& execution) {
            facts(batch, execution, {noise_edge, rounding}, rows, statuses);
        });
    });
}

}  // namespace corrfast::bindings
