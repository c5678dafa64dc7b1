#include "market/panel.hpp"

#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

namespace corrfast {
namespace {

template <class Source>
void copy_assets(const Table& table, Index begin, Index end, double* out) {
    constexpr Index step = lanes<double>, run = 64;  // days whose rows stay in cache
    const auto* first = static_cast<const Source*>(table.data);
    const Index days = table.days, day_stride = table.day_stride, asset_stride = table.asset_stride;
    if (asset_stride != 1 || end - begin < step || days < step) {
        for (Index asset = begin; asset < end; ++asset) {
            const Source* from = first + asset * asset_stride;
            for (Index t = 0; t < days; ++t) out[asset * days + t] = from[t * day_stride];
        }
        return;
    }
    // The last tile in each direction overlaps the one before it.
    for (Index start = 0; start < days; start += run) {
        for (Index next_asset = begin; next_asset < end; next_asset += step) {
            const Index asset = std::min(next_asset, end - step);
            for (Index next = start; next < std::min(start + run, days); next += step) {
                const Index t = std::min(next, days - step);
                Tile<double> tile;
                unroll<step>([&](Index r) {
                    tile[r] = load_as<double>(first + (t + r) * day_stride + asset);
                });
                transpose<double>(tile);
                store_tile(out + asset * days + t, days, tile);
            }
        }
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
