#include "matrix/simulate.hpp"

#include <Eigen/Core>

#include "matrix/normal.hpp"
#include "matrix/window.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

using Table = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

void correlate(Window<float>& window, const float* series, Index days, float ridge, float* out) {
    for (Index i = 0; i < window.gram.n(); ++i) window.set_series(i, series + i * days, days);
    window.correlate(days, ridge);
    window.gram.write_to(out);
}

// Turns the first n rows of `shocks` into returns; the rest are the industries' shocks.
void turn_into_returns(const Markets& markets, Index index, Table& shocks, Table& gaps) {
    const Index n = markets.n, days = markets.days;
    const auto table = [&](const float* first, Index rows, Index columns) {
        return Eigen::Map<const Table>(first + index * rows * columns, rows, columns);
    };
    const float* volatility = table(markets.volatility, 1, days).data();
    for (Index i = 0; i < n; ++i) {
        const float* own = &markets.residuals[(index * n + i) * 4];
        const float size = own[0], linear = own[1], cubic = own[2], industrial = own[3];
        const float* industry = &shocks(n + markets.industries[index * n + i], 0);
        float *row = &shocks(i, 0), squares = 0;
#pragma omp simd reduction(+ : squares)
        for (Index t = 0; t < days; ++t) {
            const float z = row[t];
            row[t] = (z * (linear + cubic * z * z) + industrial * industry[t]) * volatility[t];
            squares += row[t] * row[t];
        }
        shocks.row(i) *= size / std::sqrt(squares);
    }
    shocks.topRows(n).noalias() += table(markets.loadings, n, markets.factor_count) *
                                   table(markets.factors, markets.factor_count, days);

    const std::int64_t* twins = markets.twins + index * markets.twin_count * 2;
    for (Index k = 0; k < markets.twin_count; ++k) {
        gaps.row(k) = markets.pulls[index * markets.twin_count + k] *
                      (shocks.row(twins[2 * k]) - shocks.row(twins[2 * k + 1]));
    }
    for (Index k = 0; k < markets.twin_count; ++k) shocks.row(twins[2 * k + 1]) += gaps.row(k);
}

// `make_sink` runs once on each thread and returns a callable (index, returns).
template <class MakeSink>
void each_market(const Markets& markets, const std::uint64_t* seeds, const Execution& execution,
                 MakeSink make_sink) {
    const Index n = markets.n, days = markets.days;
    parallel_ranges(execution, markets.count, grain_for(2 * n), [&] {
        return [&, sink = make_sink(), shocks = Table(n + markets.industry_count, days),
                gaps = Table(markets.twin_count, days)](Index begin, Index end) mutable {
            for (Index i = begin; i < end; ++i) {
                fill_normal(seeds[i], {1, [] {}}, shocks.data(), shocks.size());
                turn_into_returns(markets, i, shocks, gaps);
                sink(i, shocks.data());
            }
        };
    });
}

}  // namespace

void correlate_series(const float* series, Index count, Index n, Index days, float ridge,
                      const Execution& execution, float* out) {
    parallel_ranges(execution, count, grain_for(2 * n), [&] {
        return [&, window = Window<float>(n, days)](Index begin, Index end) mutable {
            for (Index i = begin; i < end; ++i)
                correlate(window, series + i * n * days, days, ridge, out + i * n * n);
        };
    });
}

void simulate_correlations(const Markets& markets, const std::uint64_t* seeds, float ridge,
                           const Execution& execution, float* out) {
    const Index n = markets.n, days = markets.days;
    each_market(markets, seeds, execution, [&] {
        return [&, window = Window<float>(n, days)](Index i, const float* returns) mutable {
            correlate(window, returns, days, ridge, out + i * n * n);
        };
    });
}

void simulate_returns(const Markets& markets, const std::uint64_t* seeds,
                      const Execution& execution, float* out) {
    const Index size = markets.n * markets.days;
    each_market(markets, seeds, execution, [&] {
        return [&](Index i, const float* returns) { std::copy_n(returns, size, out + i * size); };
    });
}

}  // namespace corrfast
