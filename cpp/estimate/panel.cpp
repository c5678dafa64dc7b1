#include "estimate/panel.hpp"

#include "runtime/parallel.hpp"
#include "runtime/transposed_copy.hpp"

namespace corrfast {
namespace {

template <class Source>
void copy_assets(const Table& table, Index begin, Index end, double* out) {
    const auto* first = static_cast<const Source*>(table.data);
    const Index days = table.days, day_stride = table.day_stride;
    if (table.asset_stride == 1) {
        return copy_transposed(first + begin, day_stride, days, end - begin, out + begin * days,
                               days);
    }
    for (Index asset = begin; asset < end; ++asset) {
        const Source* from = first + asset * table.asset_stride;
        for (Index t = 0; t < days; ++t) out[asset * days + t] = from[t * day_stride];
    }
}

}  // namespace

void copy_series(const Table& table, const Execution& execution, double* out) {
    const Index grain = round_up(std::max<Index>(64, 500'000 / (table.days + 1)), 64);
    parallel_ranges(execution, table.assets, grain, [&] {
        return [&](Index begin, Index end) {
            if (table.precision == Precision::single) {
                copy_assets<float>(table, begin, end, out);
            } else {
                copy_assets<double>(table, begin, end, out);
            }
        };
    });
}

}  // namespace corrfast
