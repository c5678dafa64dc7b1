#include "spectral/perron.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/lookahead.hpp"

namespace corrfast {
namespace {

// Most entries positive; on a tie, a positive sum.
template <class T>
void orient(T* vector, Index n) {
    Index balance = 0;
    for (Index i = 0; i < n; ++i) balance += (vector[i] > 0) - (vector[i] < 0);
    T sum = 0;
    for (Index i = 0; i < n && balance == 0; ++i) sum += vector[i];
    if (balance < 0 || sum < 0) std::transform(vector, vector + n, vector, std::negate{});
}

// y = A x, reading only the tiles on and below the diagonal.
template <class T>
void multiply(const Square<T>& matrix, const T* x, T* y) {
    constexpr Index rows = std::min<Index>(vector_registers / 4, lanes<T>);
    const Index stride = matrix.stride(), n = matrix.n();
    Lookahead& lookahead = Lookahead::of_this_thread();
    for (Index i = 0; i < n; i += rows) {
        lookahead.pull(i * sizeof(T));  // an eighth of a matrix in all
        const Index diagonal_tile = i - i % lanes<T>;
        const T* band = matrix[i];
        std::array<Vec<T>, rows> sums, xi;
        unroll<rows>([&](Index r) {
            xi[r] = Vec<T>(x[i + r]);
            sums[r] = load(band + r * stride + diagonal_tile) * load(x + diagonal_tile);
        });
        for (Index j = 0; j < diagonal_tile; j += lanes<T>) {
            const Vec<T> xj = load(x + j);
            Vec<T> column_sum = load(y + j);
            unroll<rows>([&](Index r) {
                const Vec<T> entries = load(band + r * stride + j);
                sums[r] = fma(entries, xj, sums[r]);
                column_sum = fma(entries, xi[r], column_sum);
            });
            store(y + j, column_sum);
        }
        if constexpr (rows == lanes<T>) {
            store(y + i, haddp(sums.data()));
        } else {
            unroll<rows>([&](Index r) { y[i + r] = reduce_add(sums[r]); });
        }
    }
}

struct Moments {
    double trace = 0, squares = 0;
    Index heaviest_row = 0;

    // Wolkowicz and Styan (1980): no other eigenvalue exceeds this, given one that is `value`.
    double bound_on_others(double value, Index n) const {
        const double others = double(n - 1), mean = (trace - value) / others;
        const double spread = std::max(0.0, squares - value * value - others * mean * mean);
        return mean + std::sqrt(spread * (others - 1) / others);
    }
};

template <class T>
Moments moments_of(const Square<T>& matrix) {
    Moments moments;
    double heaviest = 0;
    for (Index i = 0; i < matrix.n(); ++i) {
        const Index diagonal_tile = i - i % lanes<T>;
        const double left = dot(matrix[i], matrix[i], diagonal_tile);
        const Vec<T> rest = load(matrix[i] + diagonal_tile);
        const double own = reduce_add(rest * rest);
        moments.trace += matrix[i][i];
        moments.squares += 2 * left + own;
        if (left + own > heaviest) heaviest = left + own, moments.heaviest_row = i;
    }
    return moments;
}

}  // namespace

template <class T>
PerronIteration<T>::PerronIteration(Index n)
    : n_(n), width_(padded<T>(n)), basis_((most_steps + 1) * width_) {}

// Rayleigh quotient steps on rows 0..last of the Lanczos matrix, solved from the bottom up, the
// direction in which the dominant vector grows. Returns the squared residual of the pair in A.
template <class T>
double PerronIteration<T>::refine_ritz_pair(Index last, double& value) {
    double residual = 0;
    for (int pass = 0; pass < 4; ++pass) {
        double own = ritz_[last] = 1, from_below = 0, norm = 1;
        for (Index j = last; j > 0; --j) {
            const double above = ((value - alpha_[j]) * own - from_below) * inverse_beta_[j - 1];
            from_below = beta_[j - 1] * own;
            own = ritz_[j - 1] = above;
            norm += above * above;
        }
        const double top = (alpha_[0] - value) * own + from_below, bottom = beta_[last];
        value += top * own / norm;
        residual = (top * top + bottom * bottom) / norm;
        if (std::abs(top) <= bottom) break;
    }
    return residual;
}

template <class T>
std::optional<T> PerronIteration<T>::run(const Square<T>& matrix, T magnitude, T* vector) {
    const double tolerance = double(std::clamp<Index>(n_ / 4, 4, 32)) * epsilon<T>,
                 least_gap = 0.02;
    if (n_ < 2 || magnitude < T(1e-8) || magnitude > T(1e8)) return {};  // squares must not leave T

    // A heavy row is close to the answer whatever the signs of the assets.
    const Moments moments = moments_of(matrix);
    const T* start = matrix[moments.heaviest_row];
    set_multiple(basis(0), 1 / std::sqrt(dot(start, start, width_)), start, width_);

    double value = 0;
    for (Index step = 0; step < most_steps; ++step) {
        T* next = basis(step + 1);
        std::fill(next + n_, next + width_, T(0));
        multiply(matrix, basis(step), next);
        if (step > 0) add_multiple(next, T(-beta_[step - 1]), basis(step - 1), width_);
        alpha_[step] = dot(next, basis(step), width_);
        add_multiple(next, T(-alpha_[step]), basis(step), width_);
        beta_[step] = std::sqrt(dot(next, next, width_));

        if (refine_ritz_pair(step, value) > tolerance * tolerance * value * value) {
            inverse_beta_[step] = 1 / beta_[step];
            set_multiple(next, T(inverse_beta_[step]), next, width_);
            continue;
        }
        // NaN ends up here too, and fails this test.
        if (!(value > 0 && moments.bound_on_others(value, n_) < (1 - least_gap) * value)) break;
        std::fill_n(next, width_, T(0));
        for (Index j = step; j >= 0; --j)
            add_multiple(next, T(ritz_[j] / ritz_[0]), basis(j), width_);
        const T length = std::sqrt(dot(next, next, width_));
        if (!(length > T(0.5) && length < 8)) break;  // a poor start, or lost orthogonality
        for (Index i = 0; i < n_; ++i) vector[i] = next[i] / length;
        orient(vector, n_);
        return T(value);
    }
    return {};
}

template <class T>
void copy_perron_vector(const Spectrum<T>& spectrum, Index n, T* vector) {
    for (Index i = 0; i < n; ++i) vector[i] = spectrum.vectors[i * n + n - 1];
    orient(vector, n);
}

template class PerronIteration<float>;
template class PerronIteration<double>;
template void copy_perron_vector(const Spectrum<float>&, Index, float*);
template void copy_perron_vector(const Spectrum<double>&, Index, double*);

}  // namespace corrfast
