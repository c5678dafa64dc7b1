#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// The onion method (Lewandowski, Kurowicka and Joe, 2009). Row i of the Cholesky factor is i normal
// numbers and the root of a chi-square, scaled to unit length. `chi_squares` is (count, n).
void lkj(const double* chi_squares, Index count, Index n, std::uint64_t seed, bool cholesky,
         const Execution& execution, double* out);

}  // namespace corrfast
