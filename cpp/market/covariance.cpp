#include "market/covariance.hpp"

#include <cmath>

namespace corrfast {
namespace {

using V = Vec<double>;
constexpr Index step = lanes<double>;

// The sum over days of the fourth power of the day's distance from the mean.
double fourth_moment(Operand<double> rows, Index days, const double* means,
                     const Buffer<double>& present) {
    constexpr Index together = 4;
    double total = 0;
    for (Index first = 0; first < days; first += together) {
        std::array<V, together> squares;
        std::array<const double*, together> day;
        unroll<together>([&](Index t) {
            squares[t] = V(0);
            day[t] = rows.at(std::min(first + t, days - 1), 0);
        });
        for (Index j = 0; j < std::ssize(present); j += step) {
            const V mean = load(means + j);
            const auto counts = load(present.data() + j) > 0.0;
            unroll<together>([&](Index t) {
                const V gap = select(counts, load(day[t]) - mean, V(0));
                day[t] += rows.strip_step;
                squares[t] = fma(gap, gap, squares[t]);
            });
        }
        unroll<together>([&](Index t) {
            const double square = reduce_add(squares[t]);
            if (first + t < days) total += square * square;
        });
    }
    return total;
}

}  // namespace

Blend ledoit_wolf(const Square<double>& gram, Operand<double> rows, Index days,
                  const double* means) {
    Buffer<double> present(gram.width());
    double assets = 0, trace = 0, on_diagonal = 0;
    V off_diagonal(0);
    for (Index i = 0; i < gram.n(); ++i) {
        const double* row = gram[i];
        if (!std::isfinite(row[i])) continue;
        V in_row(0);
        for (Index j = 0; j < i; j += step) {  // `present` is still zero from i on
            const V entries = select(load(present.data() + j) > 0.0, load(row + j), V(0));
            in_row = fma(entries, entries, in_row);
        }
        off_diagonal += in_row;
        present[i] = 1;
        assets += 1, trace += row[i], on_diagonal += row[i] * row[i];
    }
    // Both are days^2 * assets times the paper's.
    const double squares = on_diagonal + 2 * reduce_add(off_diagonal);
    const double dispersion = squares - trace * trace / assets;
    const double error = fourth_moment(rows, days, means, present) - squares / double(days);
    const double share = dispersion > 0 ? std::clamp(error / dispersion, 0.0, 1.0) : 0;
    return {(1 - share) / double(days), share * trace / (assets * double(days))};
}

void covariances_from(Square<double>& gram, Blend blend) {
    const Index n = gram.n();
    map_lower(gram, [&](Index, Index, V entries) { return entries * blend.scale; });
    for (Index i = 0; i < n; ++i) {
        if (std::isfinite(gram[i][i] += blend.ridge) && gram[i][i] != 0) continue;
        // A constant asset covaries with none, whatever rounding left; a missing one stays unknown.
        const double filler = gram[i][i] == 0 ? 0 : not_a_number;
        for (Index j = 0; j < n; ++j) {
            if (!std::isnan(gram[i][j])) gram[i][j] = gram[j][i] = filler;
        }
    }
}

}  // namespace corrfast
