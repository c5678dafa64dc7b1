#include "facts/kernels.hpp"

#include "facts/entries.hpp"
#include "facts/network.hpp"
#include "facts/spectrum.hpp"
#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"
#include "spectral/deferred.hpp"
#include "spectral/perron.hpp"

namespace corrfast {
namespace {

// Entries past 1 make a matrix indefinite, which is worth measuring; the limit keeps sums finite.
constexpr Demands demands{.unit_diagonal = true, .largest_entry = 1e6, .mirror = true};

class FactsWorker {
public:
    FactsWorker(const Batch& batch, FactsOptions options, Index grain, Features* rows,
                Status* statuses, Details details)
        : n_(batch.n),
          ones_(padded<double>(n_), 1),
          options_(options),
          rows_(rows),
          statuses_(statuses),
          details_(details),
          loader_(batch, demands),
          solver_(make_eigensolver<double>(n_, batch.count, Job::values_and_solve)),
          decompositions_(batch, [this](const auto& spectrum) { measure_decomposed(spectrum); }),
          perron_(n_),
          entries_(n_),
          network_(n_),
          spectra_(2 * n_ * std::min(grain, batch.count)),
          vector_(n_) {}

    FactsWorker(const FactsWorker&) = delete;  // `decompositions_` holds `this`

    void operator()(Index begin, Index end) {
        for (Index i = begin; i < end; ++i) measure_in_cache(i, spectrum_slot(i, begin));
        solver_->finish();
        for (Index i = begin; i < end; ++i) {
            if (statuses_[i] == Status::ok) measure_solved(spectrum_slot(i, begin));
        }
        decompositions_.finish();
    }

private:
    Spectrum<double> spectrum_slot(Index i, Index begin) {
        double* values = spectra_.data() + 2 * n_ * (i - begin);
        return {.index = i, .values = values, .solution = values + n_};
    }

    void measure_in_cache(Index i, const Spectrum<double>& spectrum) {
        Features& row = rows_[i];
        std::fill_n(reinterpret_cast<double*>(&row), feature_count, not_a_number);
        statuses_[i] = loader_.try_load(i);
        if (statuses_[i] != Status::ok) return;
        Square<double>& matrix = loader_.matrix();
        if (perron_.run(matrix, loader_.magnitude(), vector_.data())) {
            record_perron(i);
        }
        entries_.measure(matrix, row);
        solver_->submit(matrix, loader_.magnitude(), spectrum);
        if (details_.row_means) {
            entries_.count(details_.histograms + i * histogram_bins, histogram_bins);
            for (Index asset = 0; asset < n_; ++asset) {
                details_.row_means[i * n_ + asset] =
                    dot(matrix[asset], ones_.data(), matrix.width()) / double(n_);
            }
        }
        network_.measure(matrix, row);
        if (details_.degrees) std::ranges::copy(network_.degrees(), details_.degrees + i * n_);
    }

    // Eigenvectors are computed only where the floor bites or no market mode stood out.
    void measure_solved(const Spectrum<double>& spectrum) {
        const Index i = spectrum.index;
        measure_spectrum(spectrum.values, n_, options_.noise_edge, rows_[i]);
        if (details_.eigenvalues) std::copy_n(spectrum.values, n_, details_.eigenvalues + i * n_);
        statuses_[i] = definiteness(spectrum.values, n_, options_.rounding);
        const bool above_floor = definiteness(spectrum.values, n_, eigenvalue_floor) == Status::ok;
        if (above_floor && !std::isnan(rows_[i].perron_std)) {
            measure_portfolio(spectrum.solution, n_, rows_[i]);
        } else {
            const Square<double>& matrix = loader_.load(i);
            decompositions_.submit(i, matrix, loader_.magnitude());
        }
    }

    void measure_decomposed(const Spectrum<double>& spectrum) {
        Features& row = rows_[spectrum.index];
        copy_perron_vector(spectrum, n_, vector_.data());
        record_perron(spectrum.index);
        solve_floored(spectrum.values, spectrum.vectors, n_, vector_.data());
        measure_portfolio(vector_.data(), n_, row);
    }

    void record_perron(Index i) {
        measure_perron(vector_.data(), n_, rows_[i]);
        if (details_.perron) std::ranges::copy(vector_, details_.perron + i * n_);
    }

    Index n_;
    Buffer<double> ones_;
    FactsOptions options_;
    Features* rows_;
    Status* statuses_;
    Details details_;
    Loader<double> loader_;
    std::unique_ptr<Eigensolver<double>> solver_;
    DeferredDecompositions<double> decompositions_;
    PerronIteration<double> perron_;
    EntryFacts entries_;
    NetworkFacts network_;
    Buffer<double> spectra_, vector_;  // aligned: the order in which Eigen sums depends on it
};

}  // namespace

void facts(const Batch& batch, const Execution& execution, FactsOptions options, Features* rows,
           Status* statuses, Details details) {
    const Index group = eigensolver_group<double>(batch.n, batch.count, Job::values_and_solve);
    const Index grain = grain_for(2 * batch.n, group);
    parallel_ranges(execution, batch.count, grain,
                    [&] { return FactsWorker(batch, options, grain, rows, statuses, details); });
}

}  // namespace corrfast
