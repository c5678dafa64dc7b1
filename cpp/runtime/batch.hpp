#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace corrfast {

using Index = std::ptrdiff_t;

enum class Precision { single, full };

template <class T>
inline constexpr Precision precision_for = sizeof(T) == 4 ? Precision::single : Precision::full;

// A read-only view of `count` matrices of n x n. Strides count elements and may be zero or
// negative.
struct Batch {
    const void* data;
    Precision precision;
    Index count, n;
    Index matrix_stride, row_stride, column_stride;
    bool packed;       // strict upper triangles of unit-diagonal matrices; `row_stride` is unused
    double tolerance;  // asymmetry and diagonal error that count as rounding, relative to the scale
};

// An output array whose dtype is chosen at run time.
struct Reals {
    void* data;
    Precision precision;
};

// Calls `body` with a typed pointer to the array.
template <class Body>
void with_type(const Reals& array, Body&& body) {
    if (array.precision == Precision::single) {
        body(static_cast<float*>(array.data));
    } else {
        body(static_cast<double*>(array.data));
    }
}

enum class Status : std::int8_t {
    ok,
    singular,
    indefinite,
    non_finite,
    asymmetric,
    non_unit_diagonal,
    out_of_range,
    not_converged,
    bare_correlation,
    riskless_part,
    many_riskless,
    bad_order,
    infeasible,
};

// Thrown by a kernel; Python words the message.
struct BadMatrix {
    Index index;
    Status status;
};

struct Execution {
    int workers;
    std::function<void()> poll;  // called now and then on the calling thread; throws to cancel
};

}  // namespace corrfast
