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
    constexpr Index step = lanes<T>, height = 4;
    const Index n = factor.n(), width = factor.width(), stride = factor.stride();
    // A few rows at a time. Their entries in the diagonal's own vector go one by one.
    std::array<T, height> own, inverses;
    const auto take_band = [&](Index i) {
        unroll<height>([&](Index r) {
            own[r] = i + r < n ? x[i + r] : 0,
            inverses[r] = i + r < n ? 1 / factor[i + r][i + r] : 0;
        });
    };
    for (Index i = 0; i < n; i += height) {
        const T* band = factor[i];
        const Index next = padded<T>(i + height);
        take_band(i);
        unroll<height>([&](Index r) {
            if (i + r >= n) return;
            unroll<height>([&](Index above) {
                if (above < r) own[r] -= own[above] * band[above * stride + i + r];
            });
            x[i + r] = own[r] *= inverses[r];
        });
        if (i + height >= n) break;
        for (Index j = i + height; j < next; ++j) {
            unroll<height>([&](Index r) { x[j] -= own[r] * band[r * stride + j]; });
        }
        for (Index j = next; j < width; j += step) {
            Vec<T> rest = load(x + j);
            unroll<height>(
                [&](Index r) { rest = fnma(Vec<T>(own[r]), load(band + r * stride + j), rest); });
            store(x + j, rest);
        }
    }
    for (Index i = round_up(n, height) - height; i >= 0; i -= height) {
        const T* band = factor[i];
        const Index next = padded<T>(i + height);
        take_band(i);
        if (i + height < n) {
            std::array<Vec<T>, height> sums{T(0), T(0), T(0), T(0)};
            for (Index j = width - step; j >= next; j -= step) {
                const Vec<T> known = load(x + j);
                unroll<height>(
                    [&](Index r) { sums[r] = fma(load(band + r * stride + j), known, sums[r]); });
            }
            unroll<height>([&](Index r) { own[r] -= reduce_add(sums[r]); });
            for (Index j = i + height; j < next; ++j) {
                unroll<height>([&](Index r) { own[r] -= x[j] * band[r * stride + j]; });
            }
        }
        unroll<height>([&](Index done) {
            const Index r = height - 1 - done;
            if (i + r >= n) return;
            x[i + r] = own[r] *= inverses[r];
            unroll<height>([&](Index above) {
                if (above < r) own[above] -= own[r] * band[above * stride + i + r];
            });
        });
    }
}

template bool factorise(Square<float>&, double);
template bool factorise(Square<double>&, double);
template void solve(const Square<float>&, float*);
template void solve(const Square<double>&, double*);

}  // namespace corrfast
