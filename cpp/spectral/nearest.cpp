#include "spectral/nearest.hpp"

#include "matrix/cholesky.hpp"
#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"
#include "spectral/nearest_newton.hpp"

namespace corrfast {
namespace {

// Keeps the eigensolver's lanes busy: as a problem is solved, the next takes its place.
class NearestWorker {
public:
    NearestWorker(const Batch& batch, NearestOptions options, FixedEntries fixed, Index group,
                  Reals out)
        : n_(batch.n),
          count_(batch.count),
          group_(group),
          options_(options),
          fixed_(fixed),
          out_(out),
          loader_(batch),
          shifted_(n_) {}

    void operator()(Index next, Index end) {
        while (next < end || active_ > 0) {
            while (active_ < group_ && next < end) admit(next++);
            for (Index slot = 0; slot < active_; ++slot) problems_[slot].submit_to(*solver_);
            if (active_ > 0) solver_->finish();
            for (Index slot = active_ - 1; slot >= 0; --slot) {
                if (!problems_[slot].advance()) continue;
                problems_[slot].write_solution(loader_.matrix());
                write(problems_[slot].index());
                std::swap(problems_[slot], problems_[--active_]);
            }
        }
    }

private:
    void admit(Index index) {
        Square<double>& matrix = loader_.load(index);
        for (Index i = 0; i < n_; ++i) {
            // The answer ignores the diagonal, so a covariance matrix would pass unnoticed.
            if (std::abs(matrix[i][i] - 1) > 0.1 + 1e-6)
                throw BadMatrix{index, Status::non_unit_diagonal};
        }
        make_regular(matrix);
        if (is_above_floor(matrix)) return write(index);
        if (!solver_) solver_ = make_eigensolver<double>(n_, count_, Job::values_and_vectors);
        if (std::ssize(problems_) == active_)
            problems_.emplace_back(n_, options_.target, options_.tolerance);
        problems_[active_++].start(index, matrix, loader_.magnitude(),
                                   fixed_.flags + index * fixed_.stride);
    }

    // Errors in the last bits stay, so that what numpy.corrcoef made comes back unchanged.
    void make_regular(Square<double>& matrix) const {
        const double last_bits =
            2 * (out_.precision == Precision::single ? epsilon<float> : epsilon<double>);
        bool regular = true;
        for (Index i = 0; i < n_; ++i) {
            regular &= std::abs(matrix[i][i] - 1) <= last_bits;
            for (Index j = 0; j < i; ++j)
                regular &= std::abs(matrix[i][j] - matrix[j][i]) <= last_bits;
        }
        for (Index i = 0; i < n_ && !regular; ++i) {
            matrix[i][i] = 1;
            for (Index j = 0; j < i; ++j)
                matrix[i][j] = matrix[j][i] = (matrix[i][j] + matrix[j][i]) / 2;
        }
    }

    bool is_above_floor(const Square<double>& matrix) {
        shifted_ = matrix;
        return exceeds(shifted_, options_.floor);
    }

    void write(Index index) {
        with_type(out_, [&](auto* first) { loader_.matrix().write_to(first + index * n_ * n_); });
    }

    Index n_, count_, group_, active_ = 0;
    NearestOptions options_;
    FixedEntries fixed_;
    Reals out_;
    Loader<double> loader_;
    Square<double> shifted_;
    std::unique_ptr<Eigensolver<double>> solver_;
    std::vector<NearestNewton> problems_;
};

}  // namespace

void nearest(const Batch& batch, const Execution& execution, NearestOptions options,
             FixedEntries fixed, Reals out) {
    const Index group = eigensolver_group<double>(batch.n, batch.count, Job::values_and_vectors);
    parallel_ranges(execution, batch.count, grain_for(batch.n, group),
                    [&] { return NearestWorker(batch, options, fixed, group, out); });
}

}  // namespace corrfast
