#pragma once

#include <span>

#include "market/survey.hpp"

namespace corrfast {

// What a table says of its own returns. The order is that in engine/returns.py.
enum class Returns { simple, unknown, log };

// The jumps that look like splits in prices that were not adjusted for them.
std::vector<Cell> find_splits(const Panel& panel, const Survey& survey, Returns kind);

// Each cell takes the asset's mean over the other days around it, and so adds nothing to a variance
// or a covariance. `series` is the panel's own memory.
void neutralise(const Panel& panel, std::span<const Cell> cells, double* series);

}  // namespace corrfast
