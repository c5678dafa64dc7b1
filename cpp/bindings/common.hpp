#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include "runtime/batch.hpp"

// Kernels take (matrices, tolerance, workers, ...) and fill arrays that the engine allocated, so
// that one result can be built from several chunks. They return None, or (index, status) of the
// first bad matrix.
namespace corrfast::bindings {

namespace py = pybind11;

// (count, n, n), or (count, pairs) for packed triangles; float32 or float64, aligned.
Batch view_batch(const py::array& matrices, double tolerance);

template <class T>
bool holds(const py::array& array) {
    const py::dtype type = array.dtype();
    return type.normalized_num() == py::dtype::num_of<T>() && type.byteorder() != '>';
}

Precision precision_of(const py::array& array);

// These check that the array is contiguous and holds `size` elements.
void check_layout(const py::array& array, Index size);
Reals view_reals(py::array array, Index size);

template <class T>
const T* view_input(const py::array& array, Index size) {
    if (!holds<T>(array)) throw py::type_error("unexpected dtype");
    check_layout(array, size);
    return static_cast<const T*>(array.data());
}

template <class T>
T* view_output(py::array array, Index size) {
    view_input<T>(array, size);
    return static_cast<T*>(array.mutable_data());
}

// Exports an enum as a tuple of names, in which each name stands at its value.
template <class Enum>
void export_order(py::module_& module, const char* attribute,
                  std::initializer_list<std::pair<Enum, const char*>> members) {
    py::tuple names(members.size());
    for (const auto& [value, name] : members) names[std::size_t(value)] = name;
    module.attr(attribute) = names;
}

// Runs a kernel without the GIL, looking for Ctrl-C now and then.
py::object run(int workers, const std::function<void(const Execution&)>& kernel);

void bind_all(py::module_& module);
void bind_spectral(py::module_& module);
void bind_graph(py::module_& module);
void bind_matrix(py::module_& module);
void bind_estimate(py::module_& module);
void bind_facts(py::module_& module);
void bind_portfolio(py::module_& module);
void bind_generators(py::module_& module);
void bind_gp(py::module_& module);
void bind_forecast(py::module_& module);

}  // namespace corrfast::bindings
