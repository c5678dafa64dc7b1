#include "matrix/cholesky.hpp"

#include <optional>

#include "matrix/product.hpp"
#include "runtime/lookahead.hpp"

namespace corrfast {
namespace {

template <class T>
using Downdate = Product<T, Sign::minus>;

// Finishes rows [i, i + height), from which all earlier rows have been taken.
template <class T>
bool finish_band(Square<T>& matrix, Index i, double least_pivot) {
    using V = Vec<T>;
    constexpr Index step = lanes<T>, height = Downdate<T>::height;
    const Index rows = std::min(height, matrix.n() - i), stride = matrix.stride();
    T* const band = matrix[i];
    // The corner as L D L': its chain of dependent steps then holds no square root.
    std::array<std::array<T, height>, height> corner, factors;
    std::array<T, height> scales{};
    unroll<height>([&](Index r) {
        unroll<height>([&](Index c) { corner[r][c] = band[r * stride + i + c]; });
    });
    bool definite = true;
    unroll<height>([&](Index r) {
        definite &= r >= rows || corner[r][r] > least_pivot;
        const T inverse = r < rows ? 1 / corner[r][r] : 0;
        scales[r] = std::sqrt(std::abs(inverse));
        unroll<height>([&](Index below) {
            if (below <= r) return;
            factors[below][r] = corner[r][below] * inverse;
            unroll<height>([&](Index c) {
                if (c >= below) corner[below][c] -= factors[below][r] * corner[r][c];
            });
        });
    });
    if (!definite) return false;

    for (Index j = i - i % step; j < matrix.width(); j += step) {
        std::array<V, height> part;
        unroll<height>([&](Index r) {
            part[r] = load(band + r * stride + j);
            unroll<height>([&](Index above) {
                if (above < r) part[r] = fnma(V(factors[r][above]), part[above], part[r]);
            });
            store(band + r * stride + j, part[r] * scales[r]);
        });
    }
    return true;
}

}  // namespace

template <class T>
bool factorise(Square<T>& matrix, double least_pivot) {
    constexpr Index step = lanes<T>, height = Downdate<T>::height;
    constexpr Index panel = 128;  // rows that stay in cache while they update all later ones
    const Index n = matrix.n(), width = matrix.width();
    Lookahead& lookahead = Lookahead::of_this_thread();
    const auto rows = Operand<T>::by_rows(matrix);
    std::optional<Strips<T>> strips;
    if (n > panel) strips.emplace(panel, n);
    const Operand<T> done = strips ? strips->operand() : rows;
    Downdate<T> downdate{done, done, 0, matrix[0], matrix[0], matrix.stride()};
    for (Index first = 0; first < n; first += panel) {
        const Index last = std::min(first + panel, n);
        for (Index i = first; i < last; i += height) {
            lookahead.pull(height * n * sizeof(T) / 2);
            downdate.depth = i - first;
            downdate.on_band(i, i - i % step, width);
            if (!finish_band(matrix, i, least_pivot)) return false;
            if (strips) strips->copy(rows.from_row(i), height, i - i % step, width, i - first);
        }
        downdate.depth = panel;
        if (last < n) downdate.on({last, n, last, n, Region::upper});
    }
    return true;
}

template <class T>
void solve(const Square<T>& factor, T* x) {
    const Index n = factor.n(), width = factor.width();
    // Entries in the diagonal's own vector go one by one; the rest of a row goes by vectors.
    for (Index i = 0; i < n; ++i) {
        const Index next = padded<T>(i + 1);
        const T *row = factor[i], entry = x[i] *= 1 / row[i];
        for (Index j = i + 1; j < std::min(next, n); ++j) x[j] -= entry * row[j];
        add_multiple(x + next, -entry, row + next, width - next);
    }
    for (Index i = n - 1; i >= 0; --i) {
        const Index next = padded<T>(i + 1);
        const T* row = factor[i];
        T rest = x[i] - dot(row + next, x + next, width - next);
        for (Index j = std::min(next, n) - 1; j > i; --j) rest -= x[j] * row[j];
        x[i] = rest * (1 / row[i]);
    }
}

template bool factorise(Square<float>&, double);
template bool factorise(Square<double>&, double);
template void solve(const Square<float>&, float*);
template void solve(const Square<double>&, double*);

}  // namespace corrfast
