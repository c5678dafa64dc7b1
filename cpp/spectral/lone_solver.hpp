#pragma once

#include <optional>

#include "matrix/cholesky.hpp"
#include "spectral/divide_and_conquer.hpp"
#include "spectral/eigensolver.hpp"
#include "spectral/reflections.hpp"
#include "spectral/row_householder.hpp"

namespace corrfast {

// One matrix at a time: for those too few to fill the lanes, or too large to share the cache.
template <class T>
class LoneSolver : public Eigensolver<T> {
public:
    void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) final {
        if (job_ == Job::values_and_solve) solve_ones(matrix, results.solution);
        const T scale = normalising_scale(magnitude);
        transpose_lower(matrix, scale);
        if (!decompose(results)) throw BadMatrix{results.index, Status::not_converged};
        for (Index i = 0; i < matrix.n(); ++i) results.values[i] /= scale;
    }

    void finish() final {}

protected:
    LoneSolver(Index n, Job job)
        : job_(job), matrix_(n), off_diagonal_(matrix_.width()), taus_(n) {}

    // Of `matrix_`, which it may spoil. False if it did not converge.
    virtual bool decompose(const Spectrum<T>& results) = 0;

    Job job_;
    Square<T> matrix_;
    Buffer<T> off_diagonal_, taus_;

private:
    // Into the tiles on and above the diagonal of `matrix_`.
    void transpose_lower(const Square<T>& matrix, T scale) {
        const Index stride = matrix.stride();
        for (Index i = 0; i < matrix.n(); i += lanes<T>) {
            for (Index j = i; j < matrix.n(); j += lanes<T>) {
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
        std::fill_n(x.begin(), matrix.n(), T(1));
        if (factorise(matrix_)) solve(matrix_, x.data());
        std::copy_n(x.begin(), matrix.n(), solution);
    }
};

template <class T>
class CuppenSolver final : public LoneSolver<T> {
public:
    CuppenSolver(Index n, Job job)
        : LoneSolver<T>(n, job), reduction_(n), tridiagonal_(n, job == Job::values_and_vectors) {
        if (job == Job::values_and_vectors) reflections_.emplace(n);
    }

private:
    bool decompose(const Spectrum<T>& results) override {
        T *values = results.values, *off_diagonal = this->off_diagonal_.data(),
          *taus = this->taus_.data();
        reduction_.reduce(this->matrix_, values, off_diagonal, taus);
        if (!tridiagonal_.solve(values, off_diagonal)) return false;
        if (reflections_) {
            [[maybe_unused]] const FlushDenormals flush;
            const auto vector = [&](Index i) { return tridiagonal_.vector(i); };
            reflections_->apply(this->matrix_, taus, vector, results.vectors);
        }
        return true;
    }

    RowHouseholder<T> reduction_;
    DivideAndConquer<T> tridiagonal_;
    std::optional<Reflections<T>> reflections_;
};

}  // namespace corrfast
