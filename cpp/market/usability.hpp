#pragma once

#include "market/panel.hpp"

namespace corrfast {

// Which assets can be trusted in which windows, in ascending order of assets.
struct Usability {
    std::vector<Span> usable;          // first days of windows: complete, varying and not stale
    std::vector<std::int64_t> pegged;  // they do not vary in some window where they are complete
    std::vector<std::int64_t> stale;   // the others that have too many zeros in such a window
};

Usability usability(const Panel& panel, Index window, Index most_zeros, const Execution& execution);

}  // namespace corrfast
