#pragma once

#include <algorithm>

#include "matrix/cholesky.hpp"
#include "spectral/eigensolver.hpp"
#include "spectral/lapack.hpp"
#include "spectral/row_householder.hpp"

namespace corrfast {

// One matrix at a time: for those too few to fill the lanes, or too large to share the cache.
// These are the steps of LAPACK's syevd, but with our own reduction while the matrix is in cache.
template <class T>
class LapackSolver final : public Eigensolver<T> {
public:
    LapackSolver(Index n, Job job, const Lapack& routines)
        : n_(int(n)),
          job_(job),
          lapack_(routines),
          matrix_(n),
          vectors_(job == Job::values_and_vectors ? n : 0),
          reduction_(n),
          off_diagonal_(matrix_.width()),
          taus_(n) {
        // stedc's need, and room for the blocks of sytrd and ormtr.
        const Index work_size = vectors_.n() * (n + 4) + 64 * (n + 66);
        if (work_size > std::numeric_limits<int>::max()) throw std::bad_alloc();
        work_.resize(work_size);
        indices_.resize(5 * vectors_.n() + 3);
    }

    void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) override {
        if (job_ == Job::values_and_solve) solve_ones(matrix, results.solution);
        const T scale = normalising_scale(magnitude);
        transpose_lower(matrix, scale);

        const int stride = int(matrix_.stride()), work_size = int(work_.size());
        T *values = results.values, *off = off_diagonal_.data(), *work = work_.data();
        int info = 0;
        if (n_ <= largest_own_reduction) {
            reduction_.reduce(matrix_, values, off, taus_.data());
        } else {
            call(lapack_.sytrd, "L", &n_, matrix_[0], &stride, values, off, taus_.data(), work,
                 &work_size, &info);
        }
        if (job_ != Job::values_and_vectors) {
            call(lapack_.sterf, &n_, values, off, &info);
        } else {
            const int index_count = int(indices_.size());
            call(lapack_.stedc, "I", &n_, values, off, vectors_[0], &stride, work, &work_size,
                 indices_.data(), &index_count, &info);
        }
        if (info != 0) throw BadMatrix{results.index, Status::not_converged};
        for (Index i = 0; i < n_; ++i) values[i] /= scale;
        if (job_ != Job::values_and_vectors) return;

        call(lapack_.ormtr, "L", "L", "N", &n_, &n_, matrix_[0], &stride, taus_.data(), vectors_[0],
             &stride, work, &work_size, &info);
        for (Index i = 0; i < n_; i += lanes<T>) {
            for (Index j = 0; j < n_; j += lanes<T>) {
                store_tile(matrix_[i] + j, stride, load_transposed(vectors_[j] + i, stride));
            }
        }
        matrix_.write_to(results.vectors);
    }

    void finish() override {}

private:
    static constexpr Index largest_own_reduction = 512;

    template <class... Arguments>
    static void call(void* routine, Arguments... arguments) {
        reinterpret_cast<void (*)(Arguments...)>(routine)(arguments...);
    }

    // Into the tiles on and above the diagonal of `matrix_`.
    void transpose_lower(const Square<T>& matrix, T scale) {
        const Index stride = matrix.stride();
        for (Index i = 0; i < n_; i += lanes<T>) {
            for (Index j = i; j < n_; j += lanes<T>) {
                Tile<T> tile = load_transposed(matrix[j] + i, stride);
                unroll<lanes<T>>([&](Index r) {
                    const auto below = lane_numbers<T>() < T(j == i ? r : 0);
                    tile[r] = select(below, load(matrix[i + r] + i), tile[r]) * scale;
                });
                store_tile(matrix_[i] + j, stride, tile);
            }
        }
    }

    void solve_ones(const Square<T>& matrix, T* solution) {
        matrix_ = matrix;
        Buffer<T> x(matrix.width());
        std::fill_n(x.begin(), n_, T(1));
        if (factorise(matrix_)) solve(matrix_, x.data());
        std::copy_n(x.begin(), n_, solution);
    }

    int n_;
    Job job_;
    Lapack lapack_;
    Square<T> matrix_, vectors_;
    RowHouseholder<T> reduction_;
    Buffer<T> off_diagonal_, taus_, work_;
    std::vector<int> indices_;
};

}  // namespace corrfast
