#pragma once

#include "runtime/lookahead.hpp"
#include "runtime/square.hpp"

namespace corrfast {

// What a kernel asks of its input, beyond being finite and symmetric to rounding.
struct Demands {
    bool unit_diagonal = false;
    double largest_entry = infinity;
    bool mirror = false;  // overwrite the lower triangle with the upper, for exact symmetry
};

// Points this thread's Lookahead at up to `ahead` matrices after this one.
Lookahead& aim_lookahead(const Batch& batch, Index index, Index ahead);

// Brings the matrices of a batch into cache one at a time, converted to T and checked.
// It takes any dtype and strides.
template <class T>
class Loader {
public:
    // Up to `ahead` matrices are prefetched.
    Loader(const Batch& batch, Demands demands = {}, Index ahead = 1);

    Status try_load(Index index);

    Square<T>& load(Index index) {
        const Status status = try_load(index);
        if (status != Status::ok) throw BadMatrix{index, status};
        return matrix_;
    }

    Square<T>& matrix() { return matrix_; }
    T magnitude() const { return magnitude_; }  // the largest absolute entry

private:
    template <class Source>
    void copy_rows(Index index, Index begin, Index end, Lookahead& lookahead);

    // Where the matrices are the last axis in memory, a cache line holds one entry of several. A
    // group of them is then copied at once.
    template <class Source>
    const T* gather(Index index);

    Batch batch_;
    Demands demands_;
    Index ahead_;
    Square<T> matrix_;
    T magnitude_ = 0;
    Index group_ = 0, first_gathered_ = -1;
    Buffer<T> gathered_;
};

}  // namespace corrfast
