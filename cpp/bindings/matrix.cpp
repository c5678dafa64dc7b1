#include "bindings/common.hpp"
#include "matrix/kernels.hpp"

namespace corrfast::bindings {
namespace {

Reals view_matrices(const py::array& out, Index count, Index n) {
    return view_reals(out, count * n * n);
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
}

}  // namespace corrfast::bindings
