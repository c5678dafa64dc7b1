#include "bindings/common.hpp"
#include "facts/kernels.hpp"

namespace corrfast::bindings {
namespace {

py::object run_facts(const Batch& batch, int workers, py::array table, py::array codes,
                     FactsOptions options, Details details) {
    auto* rows =
        reinterpret_cast<Features*>(view_output<double>(table, batch.count * feature_count));
    auto* statuses = reinterpret_cast<Status*>(view_output<std::int8_t>(codes, batch.count));
    return run(workers,
               [&](auto& execution) { facts(batch, execution, options, rows, statuses, details); });
}

}  // namespace

void bind_facts(py::module_& module) {
    module.def("facts", [](py::array matrices, double tolerance, int workers, py::array table,
                           py::array codes, double noise_edge, double rounding) {
        return run_facts(view_batch(matrices, tolerance), workers, table, codes,
                         {noise_edge, rounding}, {});
    });
    module.def("facts_in_detail", [](py::array matrices, double tolerance, int workers,
                                     py::array table, py::array codes, py::array eigenvalues,
                                     py::array perron, py::array row_means, py::array degrees,
                                     py::array histograms, double noise_edge, double rounding) {
        const Batch batch = view_batch(matrices, tolerance);
        const Index size = batch.count * batch.n;
        const Details details{
            view_output<double>(eigenvalues, size), view_output<double>(perron, size),
            view_output<double>(row_means, size), view_output<std::int32_t>(degrees, size),
            view_output<std::int32_t>(histograms, batch.count * histogram_bins)};
        return run_facts(batch, workers, table, codes, {noise_edge, rounding}, details);
    });
}

}  // namespace corrfast::bindings
