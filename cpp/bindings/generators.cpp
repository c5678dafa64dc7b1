#include "bindings/common.hpp"
#include "graph/neighbours.hpp"
#include "graph/tree_shape.hpp"
#include "matrix/normal.hpp"
#include "matrix/simulate.hpp"

namespace corrfast::bindings {
namespace {

// The fields of Markets in gan/simulate.py, in their order.
Markets view_markets(const py::tuple& arrays, Index industry_count) {
    const auto field = [&](int place) { return arrays[place].cast<py::array>(); };
    const py::array factors = field(0), loadings = field(2), pulls = field(6);
    const Index count = loadings.shape(0), n = loadings.shape(1), factor_count = loadings.shape(2);
    const Index days = factors.shape(2), twin_count = pulls.shape(1);
    return {count,
            n,
            days,
            factor_count,
            industry_count,
            twin_count,
            view_input<float>(factors, count * factor_count * days),
            view_input<float>(field(1), count * days),
            view_input<float>(loadings, count * n * factor_count),
            view_input<float>(field(3), count * n * 4),
            view_input<std::int64_t>(field(4), count * n),
            view_input<std::int64_t>(field(5), count * twin_count * 2),
            view_input<float>(pulls, count * twin_count)};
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
    module.def("simulate_correlations", [](py::tuple arrays, Index industry_count, py::array seeds,
                                           float ridge, py::array result) {
        const Markets markets = view_markets(arrays, industry_count);
        const auto* keys = view_input<std::uint64_t>(seeds, markets.count);
        float* out = view_output<float>(result, markets.count * markets.n * markets.n);
        run(1,
            [&](auto& execution) { simulate_correlations(markets, keys, ridge, execution, out); });
    });
    module.def("simulate_returns", [](py::tuple arrays, Index industry_count, py::array seeds,
                                      py::array result) {
        const Markets markets = view_markets(arrays, industry_count);
        const auto* keys = view_input<std::uint64_t>(seeds, markets.count);
        float* out = view_output<float>(result, markets.count * markets.n * markets.days);
        run(1, [&](auto& execution) { simulate_returns(markets, keys, execution, out); });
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
                                 py::array heights, int method) {
        const Batch batch = view_batch(matrices, tolerance);
        auto* out = view_output<std::int64_t>(steps, batch.count * batch.n * (batch.n - 1) / 2);
        auto* levels = view_output<double>(heights, batch.count * (batch.n - 1));
        return run(workers, [&](auto& execution) {
            merge_steps(batch, execution, Method(method), out, levels);
        });
    });
}

}  // namespace corrfast::bindings
