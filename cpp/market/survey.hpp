#pragma once

#include "market/panel.hpp"

namespace corrfast {

// What one pass over the returns shows. Cells and spans are in the order of the panel.
struct Survey {
    Index rises = 0, falls = 0, known = 0;  // counts of returns, over the whole panel
    double unit = 1;                        // 100 for returns in percent
    std::vector<Cell> jumps;                // as large as a split, where an asset has few of those
    std::vector<Span> gaps;
};

Survey survey(const Panel& panel);

}  // namespace corrfast
