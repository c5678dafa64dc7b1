#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

struct NearestOptions {
    double floor;      // a matrix with no eigenvalue below this is copied
    double target;     // a little higher: the floor of a repaired matrix before it is rounded
    double tolerance;  // on the norm of the error in the entries that are held
};

// Symmetric flags on the entries that must stay; null if there are none.
struct FixedEntries {
    const bool* flags;
    Index stride;  // between matrices: n * n, or 0 if they share one mask
};

void nearest(const Batch& batch, const Execution& execution, NearestOptions options,
             FixedEntries fixed, Reals out);

}  // namespace corrfast
