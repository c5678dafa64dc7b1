#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// Standard normal numbers. The seed alone decides them, to rounding, on any processor.
void fill_normal(std::uint64_t seed, const Execution& execution, float* out, Index size);

}  // namespace corrfast
