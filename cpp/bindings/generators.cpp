#include <pybind11/stl.h>

#include "bindings/common.hpp"
#include "graph/neighbours.hpp"
#include "graph/tree_shape.hpp"
#include "matrix/dense_layer.hpp"
#include "matrix/normal.hpp"
#include "matrix/simulate.hpp"

namespace corrfast::bindings {
namespace {

using Maybe = std::optional<py::array>;

template <class T>
const T* view_if_given(const Maybe& array, Index size) {
    return array ? view_input<T>(*array, size) : nullptr;
}

// The fields of Markets in gan/markets.py, in their order.
Markets view_markets(const py::tuple& arrays) {
    const auto field = [&](int place) { return arrays[place].cast<py::array>(); };
    const py::array volatility = field(0), loadings = field(1), pulls = field(5);
    const Index count = loadings.shape(0), n = loadings.shape(1), factor_count = loadings.shape(2);
    const Index days = volatility.shape(2), twin_count = pulls.size();
    return {count,
            n,
            days,
            factor_count,
            twin_count,
            view_input<float>(volatility, count * 3 * days),
            view_input<float>(loadings, count * n * factor_count),
            view_input<float>(field(2), count * n * 4),
            view_input<std::int64_t>(field(3), count * n),
            view_input<std::int64_t>(field(4), 2 * twin_count),
            view_input<float>(pulls, twin_count)};
}

}  // namespace

void bind_generators(py::module_& module) {
    module.def("fill_normal", [](std::uint64_t seed, int workers, py::array result) {
        const Index size = result.size();
        float* out = view_output<float>(result, size);
        run(workers, [&](auto& execution) { fill_normal(seed, execution, out, size); });
    });
    module.def("correlate_series",
               [](py::array series, float ridge, int workers, py::array result) {
                   const Index count = series.shape(0), n = series.shape(1), days = series.shape(2);
                   const float* first = view_input<float>(series, count * n * days);
                   float* out = view_output<float>(result, count * n * n);
                   run(workers, [&](auto& execution) {
                       correlate_series(first, count, n, days, ridge, execution, out);
                   });
               });
    module.def("simulate_correlations",
               [](py::tuple arrays, py::array seeds, float ridge, py::array result) {
                   const Markets markets = view_markets(arrays);
                   const auto* keys = view_input<std::uint64_t>(seeds, markets.count);
                   float* out = view_output<float>(result, markets.count * markets.n * markets.n);
                   run(1, [&](auto& execution) {
                       simulate_correlations(markets, keys, ridge, execution, out);
                   });
               });
    module.def("simulate_returns", [](py::tuple arrays, py::array seeds, py::array result) {
        const Markets markets = view_markets(arrays);
        const auto* keys = view_input<std::uint64_t>(seeds, markets.count);
        float* out = view_output<float>(result, markets.count * markets.n * markets.days);
        run(1, [&](auto& execution) { simulate_returns(markets, keys, execution, out); });
    });
    module.def("dense_layer", [](py::array rows, py::array matrix, py::array bias, Maybe kinds,
                                 Maybe gain, Maybe shift, bool bend, py::array result) {
        const Index groups = rows.shape(0), size = rows.shape(1), inputs = rows.shape(2);
        const Index outputs = matrix.shape(1), biases = kinds ? bias.shape(0) : 1;
        const DenseLayer layer{inputs,
                               outputs,
                               biases,
                               view_input<float>(matrix, inputs * outputs),
                               view_input<float>(bias, biases * outputs),
                               view_if_given<std::int64_t>(kinds, groups * size),
                               view_if_given<float>(gain, groups * outputs),
                               view_if_given<float>(shift, groups * outputs),
                               bend};
        const float* first = view_input<float>(rows, groups * size * inputs);
        float* out = view_output<float>(result, groups * size * outputs);
        run(1, [&](auto&) { apply_layer(layer, first, groups, size, out); });
    });
    module.def(
        "neighbours", [](py::array matrices, double tolerance, int workers, py::array result) {
            const Batch batch = view_batch(matrices, tolerance);
            const Index size = result.shape(2);
            auto* out = view_output<std::int64_t>(result, batch.count * batch.n * size);
            return run(workers, [&](auto& execution) { neighbours(batch, execution, size, out); });
        });
    module.def("tree_shape", [](py::array matrices, double tolerance, int workers, py::array shapes,
                                py::array slopes, double bandwidth) {
        const Batch batch = view_batch(matrices, tolerance);
        const Index size = batch.count * tree_shape_size;
        float* values = view_output<float>(shapes, size);
        float* gradients = view_output<float>(slopes, size * batch.n * (batch.n - 1) / 2);
        return run(workers, [&](auto& execution) {
            tree_shape(batch, execution, bandwidth, values, gradients);
        });
    });
    module.def("merge_steps", [](py::array matrices, double tolerance, int workers, py::array steps,
                                 py::array pairs, py::array heights, int method) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* out = view_output<std::int32_t>(steps, batch.count * batch.n * (batch.n - 1) / 2);
        auto* sizes = view_output<float>(pairs, batch.count * (batch.n - 1));
        auto* levels = view_output<float>(heights, batch.count * (batch.n - 1));
        return run(workers, [&](auto& execution) {
            merge_steps(batch, execution, Method(method), out, sizes, levels);
        });
    });
}

}  // namespace corrfast::bindings
