#include <optional>

#include "matrix/cholesky.hpp"
#include "matrix/lane_cholesky.hpp"
#include "portfolio/kernels.hpp"
#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"

namespace corrfast {
namespace {

template <class T>
double mean_correlation(const Square<T>& matrix) {
    const Index n = matrix.n();
    constexpr Index step = lanes<double>;
    // A band of rows at a time: its tile on the diagonal holds each pair twice, and the rest once.
    Vec<double> corners(0), beyond(0);
    for (Index i = 0; i < n; i += step) {
        std::array<Vec<double>, step> sums;
        unroll<step>([&](Index r) {
            corners += select(lane_numbers<double>() == double(r), Vec<double>(0),
                              load_as<double>(matrix[i + r] + i));
            sums[r] = 0.0;
        });
        for (Index j = i + step; j < n; j += step) {
            unroll<step>([&](Index r) { sums[r] += load_as<double>(matrix[i + r] + j); });
        }
        unroll<step>([&](Index r) { beyond += sums[r]; });
    }
    return reduce_add(corners + 2.0 * beyond) / double(n * (n - 1));
}

template <class T>
void write_at_level(const Square<T>& matrix, double level, T* out) {
    const Index n = matrix.n();
    const double mean = mean_correlation(matrix), end = level > mean ? 1 : -1 / double(n - 1);
    const double kept = mean == end ? 1 : std::clamp((level - end) / (mean - end), 0.0, 1.0);
    const T slope = T(kept), offset = T((1 - kept) * end);
    for (Index i = 0; i < n; ++i, out += n) {
        const T* row = matrix[i];
        if (n < lanes<T>) {
            for (Index j = 0; j < n; ++j) out[j] = std::clamp<T>(slope * row[j] + offset, -1, 1);
        } else {
            for (Index next = 0; next < n; next += lanes<T>) {
                const Index j = std::min(next, n - lanes<T>);
                store(out + j, max(min(slope * load(row + j) + offset, Vec<T>(1)), Vec<T>(-1)));
            }
        }
        out[i] = 1;
    }
}

class DefinitenessTest {
public:
    explicit DefinitenessTest(double rounding) : rounding_(rounding) {}

    // It spoils the matrix.
    template <class T>
    bool passes(Square<T>& matrix) {
        const Index n = matrix.n();
        if constexpr (std::is_same_v<T, double>) {
            // Eigenvalues clear of float32's rounding settle it. Singular matrices seldom come
            // alone.
            if (n >= least_for_single && --pause_ < 0) {
                if (!single_) single_.emplace(n);
                round_upper(matrix.rows(), *single_, [](Index, Index, T entry) { return entry; });
                if (exceeds(*single_, 4 * own_rounding<float>(n))) return true;
                pause_ = 16;
            }
        }
        return exceeds(matrix, -eigenvalue_slack(n, rounding_) - own_rounding<T>(n));
    }

private:
    // How far the factorisation can move an eigenvalue.
    template <class T>
    static double own_rounding(Index n) {
        return double(n + 16) * epsilon<T>;
    }

    double rounding_;
    Index pause_ = 0;
    std::optional<Square<float>> single_;
};

}  // namespace

void stress(const Batch& batch, const Execution& execution, const double* levels, double rounding,
            Reals result) {
    constexpr Demands demands{.unit_diagonal = true, .largest_entry = 1, .mirror = true};
    const Index n = batch.n;
    with_type(result, [&]<class T>(T* out) {
        parallel_ranges(execution, batch.count, grain_for(n), [&] {
            return [&, loader = Loader<T>(batch, demands), test = DefinitenessTest(rounding),
                    small = LaneCholesky(n)](Index begin, Index end) mutable {
                const auto written = [&](Index i) -> Square<T>& {
                    Square<T>& matrix = loader.load(i);
                    write_at_level(matrix, levels[i], out + i * n * n);
                    return matrix;
                };
                const auto alone = [&](Index i) {
                    Square<T>& matrix = written(i);
                    const bool repeats = i > 0 && batch.matrix_stride == 0;
                    if (!repeats && !test.passes(matrix)) throw BadMatrix{i, Status::indefinite};
                };
                if (n > LaneCholesky::most_assets) {
                    for (Index i = begin; i < end; ++i) alone(i);
                    return;
                }
                in_lane_groups(
                    begin, end, [&](Index i, Index lane) { small.stage(lane, written(i)); },
                    [&](Index, Index) { return small.factorise(0); }, alone);
            };
        });
    });
}

}  // namespace corrfast
