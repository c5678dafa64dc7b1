#include <string>

#include "bindings/common.hpp"
#include "spectral/kernels.hpp"
#include "spectral/lapack.hpp"
#include "spectral/nearest.hpp"

namespace corrfast::bindings {
namespace {

// The vectors share the dtype of the values.
void* view_vectors(const py::array& vectors, const Reals& values, Index size) {
    const Reals view = view_reals(vectors, size);
    if (view.precision != values.precision) throw py::type_error("unexpected dtype");
    return view.data;
}

// Cython names a capsule after its function's signature. The second argument of sytrd is an
// integer.
bool has_wide_integers(const py::capsule& sytrd) {
    const std::string signature = sytrd.name() ? sytrd.name() : "";
    if (signature.starts_with("void (char *, int *,")) return false;
    if (signature.starts_with("void (char *, int64_t *,")) return true;
    throw py::import_error("the integers of this SciPy's LAPACK are of an unknown width: " +
                           signature);
}

}  // namespace

void bind_spectral(py::module_& module) {
    module.def("set_lapack", [](py::dict capsules) {
        const auto routines = [&](const std::string& prefix) {
            const auto find = [&](const char* name) {
                return capsules[py::str(prefix + name)].cast<py::capsule>();
            };
            return Lapack{find("sytrd").get_pointer(), find("stedc").get_pointer(),
                          find("ormtr").get_pointer(), has_wide_integers(find("sytrd"))};
        };
        set_lapack(routines("s"), routines("d"));
    });
    module.def("eigvalsh", [](py::array matrices, double tolerance, int workers, py::array values) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(values, batch.count * batch.n);
        return run(workers, [&](auto& execution) { eigh(batch, execution, out, nullptr); });
    });
    module.def("eigh", [](py::array matrices, double tolerance, int workers, py::array values,
                          py::array vectors) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(values, batch.count * batch.n);
        void* columns = view_vectors(vectors, out, batch.count * batch.n * batch.n);
        return run(workers, [&](auto& execution) { eigh(batch, execution, out, columns); });
    });
    module.def("nearest", [](py::array matrices, double tolerance, int workers, py::array result,
                             py::array mask, double floor, double target, double accuracy) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(result, batch.count * batch.n * batch.n);
        // The mask is (count, n, n), or (n, n) for all alike, or empty.
        const Index size = batch.n * batch.n, masks = mask.ndim() == 3 ? batch.count : 1;
        FixedEntries fixed{nullptr, 0};
        if (mask.size() > 0) fixed = {view_input<bool>(mask, masks * size), masks > 1 ? size : 0};
        return run(workers, [&](auto& execution) {
            nearest(batch, execution, {floor, target, accuracy}, fixed, out);
        });
    });
    module.def("perron", [](py::array matrices, double tolerance, int workers, py::array values,
                            py::array vectors) {
        const Batch batch = view_batch(matrices, tolerance);
        const Reals out = view_reals(values, batch.count);
        void* rows = view_vectors(vectors, out, batch.count * batch.n);
        return run(workers, [&](auto& execution) { perron(batch, execution, out, rows); });
    });
}

}  // namespace corrfast::bindings
