#include "spectral/eigensolver.hpp"

#include <stdexcept>

#include "spectral/lane_solver.hpp"
#include "spectral/lapack.hpp"
#include "spectral/lapack_solver.hpp"

namespace corrfast {
namespace {

template <class T>
Lapack lapack{};

// Lanes pay if enough of them are filled, and their matrices fit the cache together.
template <class T>
bool suits_lanes(Index n, Index count, Job job) {
    constexpr Index always_up_to = 24;
    if (n <= always_up_to) return true;
    if (job != Job::values_and_vectors) return n <= 256 && 2 * count > lanes<T>;
    return count >= lanes<T> && n <= (sizeof(T) == 4 ? 140 : 120);
}

}  // namespace

void set_lapack(const Lapack& single, const Lapack& full) {
    lapack<float> = single, lapack<double> = full;
}

template <class T>
std::unique_ptr<Eigensolver<T>> make_eigensolver(Index n, Index count, Job job) {
    if (suits_lanes<T>(n, count, job)) {
        if (job == Job::values_and_vectors) return std::make_unique<LaneVectorSolver<T>>(n);
        return std::make_unique<LaneValueSolver<T>>(n, job);
    }
    if (n <= most_without_lapack) return std::make_unique<CuppenSolver<T>>(n, job);
    if (!lapack<T>.sytrd) throw std::logic_error("LAPACK has not been set");
    return std::make_unique<LapackSolver<T>>(n, job, lapack<T>);
}

template <class T>
Index eigensolver_group(Index n, Index count, Job job) {
    if (!suits_lanes<T>(n, count, job)) return 1;
    return job == Job::values_and_vectors ? lanes<T> : LaneValueSolver<T>::capacity;
}

template std::unique_ptr<Eigensolver<float>> make_eigensolver(Index, Index, Job);
template std::unique_ptr<Eigensolver<double>> make_eigensolver(Index, Index, Job);
template Index eigensolver_group<float>(Index, Index, Job);
template Index eigensolver_group<double>(Index, Index, Job);

}  // namespace corrfast
