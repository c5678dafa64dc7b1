#include "bindings/common.hpp"
#include "graph/kernels.hpp"

namespace corrfast::bindings {

void bind_graph(py::module_& module) {
    export_order<Method>(module, "METHODS",
                         {{Method::ward, "ward"},
                          {Method::single, "single"},
                          {Method::complete, "complete"},
                          {Method::average, "average"}});
    export_order<Distance>(module, "DISTANCES",
                           {{Distance::linear, "linear"}, {Distance::sqrt, "sqrt"}});
    export_order<LeafOrder>(
        module, "ORDERS",
        {{LeafOrder::optimal, "optimal"}, {LeafOrder::scipy, "scipy"}, {LeafOrder::tree, "tree"}});
    module.def("mst", [](py::array matrices, double tolerance, int workers, py::array edges) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* out = view_output<std::int64_t>(edges, batch.count * (batch.n - 1) * 2);
        return run(workers, [&](auto& execution) { mst(batch, execution, out); });
    });
    module.def(
        "mst_degrees", [](py::array matrices, double tolerance, int workers, py::array degrees) {
            const Batch batch = view_batch(matrices, tolerance);
            auto* out = view_output<std::int64_t>(degrees, batch.count * batch.n);
            return run(workers, [&](auto& execution) { mst_degrees(batch, execution, out); });
        });
    module.def("linkage", [](py::array matrices, double tolerance, int workers, py::array merges,
                             int method, int distance) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* out = view_output<double>(merges, batch.count * (batch.n - 1) * 4);
        return run(workers, [&](auto& execution) {
            linkage(batch, execution, Method(method), Distance(distance), out);
        });
    });
    module.def("leaf_order", [](py::array matrices, double tolerance, int workers, py::array orders,
                                int method, int distance, int kind) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* out = view_output<std::int64_t>(orders, batch.count * batch.n);
        return run(workers, [&](auto& execution) {
            leaf_order(batch, execution, Method(method), Distance(distance), LeafOrder(kind), out);
        });
    });
    module.def("cophenetic", [](py::array matrices, double tolerance, int workers,
                                py::array correlations, int method, int distance) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(correlations, batch.count);
        return run(workers, [&](auto& execution) {
            cophenetic(batch, execution, Method(method), Distance(distance), out);
        });
    });
}

}  // namespace corrfast::bindings
