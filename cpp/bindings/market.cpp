#include "bindings/common.hpp"
#include "market/estimate.hpp"
#include "market/splits.hpp"
#include "market/usability.hpp"

namespace corrfast::bindings {
namespace {

Panel view_panel(const py::array& series) {
    const Index assets = series.shape(0), days = series.shape(1);
    return {view_input<double>(series, assets * days), assets, days};
}

// Records of whole numbers travel as arrays with a row for each.
template <class Record>
constexpr Index fields = sizeof(Record) / sizeof(std::int64_t);

template <class Record>
std::span<const Record> view_records(const py::array& rows) {
    const auto* first = view_input<std::int64_t>(rows, rows.shape(0) * fields<Record>);
    return {reinterpret_cast<const Record*>(first), std::size_t(rows.shape(0))};
}

template <class Record>
py::array array_of(const std::vector<Record>& records) {
    const auto* first = reinterpret_cast<const std::int64_t*>(records.data());
    if (fields<Record> == 1) return py::array_t<std::int64_t>(std::ssize(records), first);
    return py::array_t<std::int64_t>({std::ssize(records), fields<Record>}, first);
}

}  // namespace

void bind_market(py::module_& module) {
    module.def("copy_series", [](py::array returns, int workers, py::array series) {
        const Index size = returns.itemsize();
        const Table table{returns.data(),   precision_of(returns),     returns.shape(0),
                          returns.shape(1), returns.strides(0) / size, returns.strides(1) / size};
        double* out = view_output<double>(series, returns.size());
        run(workers, [&](auto& execution) { copy_series(table, execution, out); });
    });
    module.def("survey", [](py::array series, bool keep_splits, int kind) {
        const Panel panel = view_panel(series);
        Survey found;
        std::vector<Cell> splits;
        run(1, [&](auto&) {
            found = survey(panel);
            if (!keep_splits) splits = find_splits(panel, found, Returns(kind));
        });
        return py::make_tuple(found.rises, found.falls, array_of(splits), array_of(found.gaps));
    });
    module.def("neutralise", [](py::array series, py::array cells) {
        const Panel panel = view_panel(series);
        const auto chosen = view_records<Cell>(cells);
        double* out = view_output<double>(series, series.size());
        run(1, [&](auto&) { neutralise(panel, chosen, out); });
    });
    module.def("usability", [](py::array series, Index window, Index most_zeros, int workers) {
        const Panel panel = view_panel(series);
        Usability found;
        run(workers,
            [&](auto& execution) { found = usability(panel, window, most_zeros, execution); });
        return py::make_tuple(array_of(found.usable), array_of(found.stale),
                              array_of(found.pegged));
    });
    module.def("sample_correlations", [](py::array series, Index window, py::array usable,
                                         py::array starts, py::array seeds, double same_series,
                                         int workers, py::array result, py::array found) {
        const Panel panel = view_panel(series);
        const Index count = result.shape(0), size = result.shape(1);
        const Draws draws{count,
                          window,
                          size,
                          view_input<std::int64_t>(starts, count),
                          view_input<std::uint64_t>(seeds, count),
                          view_records<Span>(usable),
                          same_series};
        const Reals out = view_reals(result, count * size * size);
        auto* sizes = view_output<std::int64_t>(found, count);
        run(workers,
            [&](auto& execution) { sample_correlations(panel, draws, execution, out, sizes); });
    });
    module.def("rolling", [](py::array series, Index window, Index step, int estimate, int workers,
                             py::array result) {
        const Panel panel = view_panel(series);
        const Index count = (panel.days - window) / step + 1;
        const Reals out = view_reals(result, count * panel.assets * panel.assets);
        bool complete = true;
        run(workers, [&](auto& execution) {
            complete = rolling(panel, window, step, Estimate(estimate), execution, out);
        });
        return complete;
    });
}

}  // namespace corrfast::bindings
