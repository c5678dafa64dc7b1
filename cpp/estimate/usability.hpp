#pragma once

#include <span>
#include <vector>

#include "estimate/panel.hpp"

namespace corrfast {

// What an asset's own returns in a window are good for. No later day has a say.
enum class Verdict : std::int64_t { usable, incomplete, stale, pegged };

struct Rules {
    Index window;
    Index longest_gap;  // a longer one makes it incomplete, as does missing over half of the days
    double zero_share;  // more zeros make it stale, as do ten at the end; 1 lifts both rules
    bool must_vary;     // whether equal returns make it pegged
};

// The windows of an asset that start on the days [begin, end).
struct Stretch {
    std::int64_t asset, begin, end;
    Verdict verdict;
};

// In ascending order of assets and days. In all other windows an asset is incomplete.
std::vector<Stretch> usability(const Panel& panel, Rules rules, const Execution& execution);

// Writes a row of verdicts for each of the ascending starts.
void verdicts_at(std::span<const Stretch> stretches, std::span<const std::int64_t> starts,
                 Index assets, std::int8_t* verdicts);

}  // namespace corrfast
