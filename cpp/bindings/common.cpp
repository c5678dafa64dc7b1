#include "bindings/common.hpp"

#include <cmath>

namespace corrfast::bindings {

Precision precision_of(const py::array& array) {
    if (holds<double>(array)) return Precision::full;
    if (holds<float>(array)) return Precision::single;
    throw py::type_error("expected float32 or float64");
}

Batch view_batch(const py::array& matrices, double tolerance) {
    const bool packed = matrices.ndim() == 2;
    const Index last = matrices.shape(matrices.ndim() - 1);
    const Index n = packed ? std::lround((1 + std::sqrt(1 + 8 * double(last))) / 2) : last;
    if (packed ? n * (n - 1) / 2 != last
               : matrices.ndim() != 3 || matrices.shape(1) != n || n < 1) {
        throw py::value_error("expected square matrices or packed triangles");
    }
    const auto stride = [&](Index axis) { return matrices.strides(axis) / matrices.itemsize(); };
    return {matrices.data(),
            precision_of(matrices),
            matrices.shape(0),
            n,
            stride(0),
            stride(1),
            stride(matrices.ndim() - 1),
            packed,
            tolerance};
}

void check_layout(const py::array& array, Index size) {
    if (array.size() != size || !(array.flags() & py::array::c_style)) {
        throw py::value_error("expected a contiguous array of " + std::to_string(size));
    }
}

Reals view_reals(py::array array, Index size) {
    check_layout(array, size);
    return {array.mutable_data(), precision_of(array)};
}

py::object run(int workers, const std::function<void(const Execution&)>& kernel) {
    const auto poll = [] {
        const py::gil_scoped_acquire gil;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    };
    try {
        const py::gil_scoped_release released;
        kernel({std::max(workers, 1), poll});
    } catch (const BadMatrix& bad) {
        return py::make_tuple(bad.index, int(bad.status));
    }
    return py::none();
}

void bind_all(py::module_& module) {
    using enum Status;
    export_order<Status>(module, "STATUSES",
                         {{ok, "ok"},
                          {singular, "singular"},
                          {indefinite, "indefinite"},
                          {non_finite, "non_finite"},
                          {asymmetric, "asymmetric"},
                          {non_unit_diagonal, "non_unit_diagonal"},
                          {out_of_range, "out_of_range"},
                          {not_converged, "not_converged"},
                          {bare_correlation, "bare_correlation"},
                          {riskless_part, "riskless_part"},
                          {many_riskless, "many_riskless"},
                          {bad_order, "bad_order"},
                          {infeasible, "infeasible"}});
    bind_spectral(module);
    bind_graph(module);
    bind_matrix(module);
    bind_estimate(module);
    bind_facts(module);
    bind_portfolio(module);
    bind_generators(module);
    bind_gp(module);
    bind_forecast(module);
}

}  // namespace corrfast::bindings
