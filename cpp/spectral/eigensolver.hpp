#pragma once

#include <memory>

#include "runtime/square.hpp"

namespace corrfast {

enum class Job { values, values_and_solve, values_and_vectors };

// Where one matrix's results go.
template <class T>
struct Spectrum {
    Index index;            // in the batch, for errors
    T* values;              // n, ascending
    T* vectors = nullptr;   // n x n, row-major, an eigenvector per column
    T* solution = nullptr;  // n: x of A x = 1; meaningless unless A is positive definite
};

// A queue of symmetric eigenproblems of one size. It reads the lower triangle.
template <class T>
class Eigensolver {
public:
    virtual ~Eigensolver() = default;

    // Copies the matrix, whose largest absolute entry is `magnitude`.
    virtual void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) = 0;

    // Results are ready only after this.
    virtual void finish() = 0;
};

// Picks the method from the size of the whole batch, never from the number of threads.
template <class T>
std::unique_ptr<Eigensolver<T>> make_eigensolver(Index n, Index count, Job job);

// How many matrices that solver takes at a time.
template <class T>
Index eigensolver_group(Index n, Index count, Job job);

}  // namespace corrfast
