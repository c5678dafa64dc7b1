#pragma once

#include "spectral/lapack.hpp"
#include "spectral/lone_solver.hpp"

namespace corrfast {

// The steps of LAPACK's syevd, for matrices that leave the cache and can use BLAS's threads.
template <class T>
class LapackSolver final : public LoneSolver<T> {
public:
    LapackSolver(Index n, Job job, const Lapack& routines)
        : LoneSolver<T>(n, job),
          lapack_(routines),
          vectors_(job == Job::values_and_vectors ? n : 0) {
        // stedc's need, and room for the blocks of sytrd and ormtr.
        const Index work_size = vectors_.n() * (n + 4) + 64 * (n + 66);
        if (!routines.wide_integers && !std::in_range<std::int32_t>(work_size)) {
            throw std::bad_alloc();
        }
        work_.resize(work_size);
        indices_.resize(5 * vectors_.n() + 3);
        if (job != Job::values_and_vectors) values_alone_.emplace(n, false);
    }

private:
    bool decompose(const Spectrum<T>& results) override {
        return lapack_.wide_integers ? decompose_with<std::int64_t>(results)
                                     : decompose_with<std::int32_t>(results);
    }

    template <class Int>
    bool decompose_with(const Spectrum<T>& results) {
        Square<T>& matrix = this->matrix_;
        const Int n = Int(matrix.n()), stride = Int(matrix.stride()), work_size = Int(work_.size());
        T *values = results.values, *off = this->off_diagonal_.data(), *taus = this->taus_.data();
        T* work = work_.data();
        Int info = 0;
        call(lapack_.sytrd, "L", &n, matrix[0], &stride, values, off, taus, work, &work_size,
             &info);
        if (this->job_ != Job::values_and_vectors) return values_alone_->solve(values, off);
        const Int index_count = Int(indices_.size());
        call(lapack_.stedc, "I", &n, values, off, vectors_[0], &stride, work, &work_size,
             indices_.data(), &index_count, &info);
        if (info != 0) return false;
        call(lapack_.ormtr, "L", "L", "N", &n, &n, matrix[0], &stride, taus, vectors_[0], &stride,
             work, &work_size, &info);
        for (Index i = 0; i < n; i += lanes<T>) {
            for (Index j = 0; j < n; j += lanes<T>) {
                store_tile(matrix[i] + j, stride, load_transposed(vectors_[j] + i, stride));
            }
        }
        matrix.write_to(results.vectors);
        return true;
    }

    template <class... Arguments>
    static void call(void* routine, Arguments... arguments) {
        reinterpret_cast<void (*)(Arguments...)>(routine)(arguments...);
    }

    Lapack lapack_;
    Square<T> vectors_;
    std::optional<DivideAndConquer<T>> values_alone_;
    Buffer<T> work_;
    std::vector<std::int64_t> indices_;  // LAPACK's scratch, with room for either width
};

}  // namespace corrfast
