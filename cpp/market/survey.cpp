#include "market/survey.hpp"

#include "market/scan.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

constexpr double smallest_jump = 0.28;  // a 3-for-2 split, less a good day

struct Counts {
    Index rises, falls, known, large;
};

Counts count(const double* values, Index days) {
    using Tally = Vec<std::int64_t>;
    Tally rises(0), falls(0), missing(0), large(0);
    const auto add = [&](V x) {
        const auto tally = [](Tally& total, auto passed) {
            total = xsimd::incr_if(total, xsimd::batch_bool_cast<std::int64_t>(passed));
        };
        tally(rises, x > 0.0), tally(falls, x < 0.0), tally(missing, isnan(x));
        tally(large, abs(x) > smallest_jump);
    };
    Index t = 0;
    for (; t + lanes<double> <= days; t += lanes<double>) add(load(values + t));
    add(load_before(values + t, values + days));
    return {reduce_add(rises), reduce_add(falls), days - reduce_add(missing), reduce_add(large)};
}

void add_jumps(const Panel& panel, Index asset, Survey& found) {
    const double limit = smallest_jump * found.unit;
    const auto is_large = [=](V x) { return abs(x) > limit; };
    const Index before = std::ssize(found.jumps), most = std::max<Index>(5, panel.days / 20);
    const double* values = panel.series(asset);
    for (Index day = 0; (day = next_where(values, day, panel.days, is_large)) < panel.days; ++day) {
        if (std::ssize(found.jumps) - before == most) return found.jumps.resize(before);
        found.jumps.push_back({asset, day});
    }
}

}  // namespace

Survey survey(const Panel& panel) {
    Survey found;
    Index large = 0;
    for (Index asset = 0; asset < panel.assets; ++asset) {
        const Counts own = count(panel.series(asset), panel.days);
        found.rises += own.rises, found.falls += own.falls, found.known += own.known;
        large += own.large;
        if (own.large) add_jumps(panel, asset, found);
        if (own.known == panel.days) continue;
        each_run(
            panel.series(asset), panel.days, [](V x) { return isnan(x); },
            [&](Index begin, Index end) { found.gaps.push_back({asset, begin, end}); });
    }
    if (4 * large > found.rises + found.falls) {
        found.unit = 100;
        found.jumps.clear();
        for (Index asset = 0; asset < panel.assets; ++asset) add_jumps(panel, asset, found);
    }
    return found;
}

}  // namespace corrfast
