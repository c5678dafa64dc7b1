#include "market/survey.hpp"

#include "market/scan.hpp"

namespace corrfast {
namespace {

using V = Vec<double>;

constexpr double smallest_jump = 0.28;  // a 3-for-2 split, less a good day

struct Counts {
    Index rises = 0, falls = 0, known = 0, large = 0;
};

Counts count(const double* values, Index days) {
    Index rises = 0, falls = 0, known = 0, large = 0;
#pragma omp simd reduction(+ : rises, falls, known, large)
    for (Index t = 0; t < days; ++t) {
        const double value = values[t];
        rises += value > 0, falls += value < 0, known += value == value;
        large += std::abs(value) > smallest_jump;
    }
    return {rises, falls, known, large};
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
