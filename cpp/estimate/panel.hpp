#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Returns, asset by asset: each series is contiguous. NaN is a missing return.
struct Panel {
    const double* data;
    Index assets, days;

    const double* series(Index asset) const { return data + asset * days; }
};

// The returns as a caller holds them. Strides count elements.
struct Table {
    const void* data;
    Precision precision;
    Index days, assets, day_stride, asset_stride;
};

// Writes the series of a Panel.
void copy_series(const Table& table, const Execution& execution, double* out);

}  // namespace corrfast
