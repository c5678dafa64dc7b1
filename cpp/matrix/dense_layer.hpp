#pragma once

#include "runtime/batch.hpp"

namespace corrfast {

// (row * matrix + bias) * gain + shift, then x / (1 + exp(-x)) if it bends.
struct DenseLayer {
    Index inputs, outputs, bias_count;
    const float *matrix, *biases;
    const std::int64_t* kinds;    // the bias of each row; null if there is only one
    const float *gains, *shifts;  // for each group; both may be null
    bool bend;
};

// From (groups, size, inputs) to (groups, size, outputs), on the calling thread.
void apply_layer(const DenseLayer& layer, const float* rows, Index groups, Index size, float* out);

}  // namespace corrfast
