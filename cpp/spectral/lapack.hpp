#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// LAPACK's divide-and-conquer drivers, as SciPy hands them out.
struct Lapack {
    void* ssyevd;
    void* dsyevd;
};

void set_lapack(const Lapack& routines);

// Whether a batch like this goes to LAPACK, which must then have been set.
bool uses_lapack(Index n, Index count, Precision precision);

}  // namespace corrfast
