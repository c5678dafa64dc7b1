#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

struct NearestOptions {
    double floor;      // a matrix with no eigenvalue below this is copied
    double target;     // a little higher: the floor of a repaired matrix before it is rounded
    double tolerance;  // on the norm of the diagonal's error
};

void nearest(const Batch& batch, const Execution& execution, NearestOptions options, Reals out);

}  // namespace corrfast
