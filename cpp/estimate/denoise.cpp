#include "estimate/denoise.hpp"

#include <numeric>
#include <span>

#include "matrix/gram.hpp"
#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"
#include "spectral/eigensolver.hpp"

namespace corrfast {
namespace {

using Values = std::span<double>;  // ascending

double sum_of(Values values) { return std::accumulate(values.begin(), values.end(), 0.0); }

// Those up to the Marchenko-Pastur edge take their mean (Laloux and others, 2000).
void clip(Values values, double days) {
    const double root = 1 + std::sqrt(double(values.size()) / days);
    const Values bulk(values.begin(), std::ranges::upper_bound(values, root * root));
    std::ranges::fill(bulk, sum_of(bulk) / double(bulk.size()));
}

// Quadratic-inverse shrinkage (Ledoit and Wolf, 2022). Values up to `zero` are only rounding.
void shrink_nonlinear(Values values, double days, double zero, std::vector<double>& inverses) {
    const Index n = std::ssize(values);
    const double trace = sum_of(values);
    const Index above = values.end() - std::ranges::upper_bound(values, zero);
    const Index rank = std::min(above, std::max<Index>(1, Index(days + 1e-6)));
    if (rank == 0) return;
    // With enough days a null direction is a copy of an asset, and so is no dimension of the
    // sample.
    const bool wide = double(n) > days + 1e-6;
    const double size = double(wide ? n : rank), sample = wide ? double(rank) : days;
    const double ratio = size / sample;
    const double width = std::pow(std::min(ratio * ratio, 1 / (ratio * ratio)) / size, 0.35);

    const Values nulls = values.first(n - rank), rest = values.last(rank);
    inverses.resize(rank);
    for (Index i = 0; i < rank; ++i) inverses[i] = rest.back() / rest[i];
    for (Index i = 0; i < rank; ++i) {
        const double own = inverses[i];
        double real = 0, imaginary = 0;
#pragma omp simd reduction(+ : real, imaginary)
        for (Index j = 0; j < rank; ++j) {
            const double gap = inverses[j] - own, spread = width * inverses[j];
            const double kernel = inverses[j] / (gap * gap + spread * spread);
            real += kernel * gap, imaginary += kernel * spread;
        }
        const double share = wide ? 1 : ratio;
        real = 1 - share + share * real / double(rank), imaginary *= share / double(rank);
        rest[i] = 1 / (own * (real * real + imaginary * imaginary));
    }
    std::ranges::fill(
        nulls, wide ? double(rank) / ((ratio - 1) * sum_of(inverses)) : std::ranges::min(rest));
    // With nearly as many assets as days, the least values lie further apart than the kernel is
    // wide. It would leave them near zero, and an optimiser would put everything there.
    const double unresolved = std::ceil(1 / width - std::abs(size - sample) / 2);
    if (unresolved > 0) {
        const Index first = n - rank + std::min(Index(unresolved), rank - 1);
        for (Index i = 0; i < first; ++i) values[i] = std::max(values[i], values[first]);
    }
    const double scale = trace / sum_of(values);
    for (double& value : values) value *= scale;
}

class Denoiser {
public:
    Denoiser(const Batch& batch, DenoiseOptions options, Index group, Reals out)
        : n_(batch.n),
          group_(group),
          options_(options),
          out_(out),
          loader_(batch, {.unit_diagonal = options.correlations}),
          solver_(make_eigensolver<double>(n_, batch.count, Job::values_and_vectors)),
          values_(group * n_),
          vectors_(large_buffer<double>(group * n_ * n_)),
          rows_(n_, n_),
          roots_(padded<double>(n_)),
          columns_(padded<double>(n_)) {}

    void operator()(Index begin, Index end) {
        for (; begin < end; begin += group_) {
            const Index count = std::min(group_, end - begin);
            const auto spectrum = [&](Index slot) -> Spectrum<double> {
                return {begin + slot, &values_[slot * n_], &vectors_[slot * n_ * n_]};
            };
            for (Index slot = 0; slot < count; ++slot) {
                const Square<double>& matrix = loader_.load(begin + slot);
                solver_->submit(matrix, loader_.magnitude(), spectrum(slot));
            }
            solver_->finish();
            for (Index slot = 0; slot < count; ++slot) {
                clean(spectrum(slot));
                rebuild(spectrum(slot));
            }
        }
    }

private:
    void clean(const Spectrum<double>& spectrum) {
        const Values values(spectrum.values, n_);
        const double size = double(n_), mean = sum_of(values) / size;
        const double zero = std::max(2 * std::sqrt(size) * options_.rounding * mean,
                                     std::max(size, 16.0) * epsilon<double> * values.back());
        if (options_.method == Denoising::clip) clip(values, options_.days);
        // Data in float64 has often been float32 or text.
        if (values[0] < -std::max(zero, 1e-7 * size * mean)) {
            throw BadMatrix{spectrum.index, Status::indefinite};
        }
        if (options_.method == Denoising::nonlinear) {
            shrink_nonlinear(values, options_.days, std::max(zero, -2 * values[0]), inverses_);
        }
    }

    // The least value times the identity, plus a Gram product of the vectors that have more.
    void rebuild(const Spectrum<double>& spectrum) {
        const double* values = spectrum.values;
        const double least = std::max(*std::min_element(values, values + n_), 0.0);
        Index first = 0;
        while (first < n_ && values[first] <= least) ++first;
        for (Index k = first; k < n_; ++k) {
            roots_[k - first] = std::sqrt(std::max(values[k] - least, 0.0));
        }
        for (Index i = 0; i < std::ssize(columns_); ++i) {
            columns_[i] = spectrum.vectors + std::min(i, n_ - 1) * n_ + first;
        }
        rows_.set_columns(n_, n_ - first, [&](Index i, auto read) {
            return read(columns_[i]) * read(roots_.data());
        });
        Square<double>& result = loader_.matrix();
        add_gram<double>(rows_.operand(), n_ - first, nullptr, result);
        for (Index i = 0; i < n_; ++i) result[i][i] += least;
        if (options_.correlations) {
            normalise_gram(result, roots_.data());
        } else {
            mirror_lower(result);
        }
        with_type(out_, [&](auto* out) { result.write_to(out + spectrum.index * n_ * n_); });
    }

    Index n_, group_;
    DenoiseOptions options_;
    Reals out_;
    Loader<double> loader_;
    std::unique_ptr<Eigensolver<double>> solver_;
    Buffer<double> values_, vectors_;
    Strips<double> rows_;
    Buffer<double> roots_;
    std::vector<const double*> columns_;
    std::vector<double> inverses_;
};

}  // namespace

void denoise(const Batch& batch, const Execution& execution, DenoiseOptions options, Reals out) {
    const Index group = eigensolver_group<double>(batch.n, batch.count, Job::values_and_vectors);
    parallel_ranges(execution, batch.count, grain_for(batch.n, group),
                    [&] { return Denoiser(batch, options, group, out); });
}

}  // namespace corrfast
