#pragma once

#include "runtime/square.hpp"

namespace corrfast {

// A matrix that is read a vector at a time, whether it lies by rows or in `Strips`.
template <class T>
struct Operand {
    const T* first;
    Index row_step, strip_step;

    static Operand by_rows(const Square<T>& matrix) {
        return {matrix[0], matrix.stride(), lanes<T>};
    }

    const T* at(Index row, Index column) const {
        const auto place = std::size_t(column);
        return first + row * row_step + place / lanes<T> * strip_step + place % lanes<T>;
    }
    Operand from_row(Index row) const { return {at(row, 0), row_step, strip_step}; }
};

// A matrix cut into strips of one vector's width, each contiguous, which a product then streams.
template <class T>
class Strips {
public:
    // The odd length keeps neighbouring strips in different cache sets.
    Strips(Index rows, Index columns)
        : strip_step_((ceil_div(rows * lanes<T>, line) | 1) * line),
          entries_(large_buffer<T>(strip_step_ * ceil_div(columns, lanes<T>))) {}

    Operand<T> operand() const { return {entries_.data(), lanes<T>, strip_step_}; }
    T* at(Index row, Index column) { return const_cast<T*>(operand().at(row, column)); }

    // Columns [begin, end) of `count` rows, to the rows from `first` on.
    void copy(Operand<T> from, Index count, Index begin, Index end, Index first = 0) {
        for (Index t = 0; t < count; ++t) {
            const T* source = from.at(t, begin);
            T* to = at(first + t, begin);
            for (Index j = begin; j < end; j += lanes<T>) {
                store(to, load(source));
                source += from.strip_step, to += strip_step_;
            }
        }
    }

    // Column i of `count` rows becomes entries(i, read), where read(series) gives the values of a
    // series for some of the rows. The columns grow to whole strips.
    template <class Entries>
    void set_columns(Index columns, Index count, Entries entries) {
        const Index whole = count - count % lanes<T>;
        for (Index i = 0; i < columns; i += lanes<T>) {
            for (Index t = 0; t < whole; t += lanes<T>) {
                const auto read = [t](const T* series) { return load(series + t); };
                Tile<T> tile;
                unroll<lanes<T>>([&](Index r) { tile[r] = entries(i + r, read); });
                transpose<T>(tile);
                store_tile(at(t, i), lanes<T>, tile);
            }
        }
        for (Index t = whole; t < count; ++t) {
            const auto read = [t](const T* series) { return series[t]; };
            for (Index i = 0; i < columns; ++i) *at(t, i) = entries(i, read);
        }
    }

private:
    static constexpr Index line = cache_line / sizeof(T);

    Index strip_step_;
    Buffer<T> entries_;
};

enum class Sign { plus, minus };

// The rows [top, bottom) and columns [left, right) of a result, or the part of them on one side of
// the diagonal. It grows to whole tiles.
struct Region {
    enum Shape { whole, lower, upper };

    Index top, bottom, left, right;
    Shape shape = whole;
};

// out = base + A' B, or minus it. A and B have `depth` rows. Without a base, it counts as zero.
template <class T, Sign sign = Sign::plus>
struct Product {
    static constexpr Index height = std::min<Index>(lanes<T>, vector_registers / 4);

    Operand<T> a, b;
    Index depth;
    const T* base;  // with the stride of `out`, which it may be
    T* out;
    Index stride;

    // A block of B at a time, which stays in L2 while every band of A passes.
    void on(Region region) const {
        constexpr Index run = 256, block = 3 * lanes<T> * (1280 / (3 * sizeof(Vec<T>)));
        const Index top = region.top - region.top % height, right = padded<T>(region.right);
        Product part = *this;
        Index done = 0;
        do {
            part.a = a.from_row(done), part.b = b.from_row(done);
            part.depth = std::min(run, depth - done);
            for (Index j = region.left - region.left % lanes<T>; j < right; j += block) {
                const Index end = std::min(j + block, right);
                for (Index i = top; i < region.bottom; i += height) {
                    const Index own = i - i % lanes<T>;
                    part.on_band(
                        i, region.shape == Region::upper ? std::max(j, own) : j,
                        region.shape == Region::lower ? std::min(end, own + lanes<T>) : end);
                }
            }
            part.base = out;
        } while ((done += run) < depth);
    }

    // Rows [i, i + height) and columns [j, end), in whole vectors.
    void on_band(Index i, Index j, Index end) const {
        // Two tiles of two keep more sums in flight than three and one.
        for (; end - j >= 3 * lanes<T> && end - j != 4 * lanes<T>; j += 3 * lanes<T>) tile<3>(i, j);
        for (; end - j >= 2 * lanes<T>; j += 2 * lanes<T>) tile<2>(i, j);
        if (j < end) tile<1>(i, j);
    }

private:
    template <Index vectors>
    [[gnu::always_inline]] void tile(Index i, Index j) const {
        const Index out_step = stride, a_step = a.row_step, b_step = b.row_step, gap = b.strip_step;
        const auto offset = [&](Index t) {
            return (i + t / vectors) * out_step + j + t % vectors * lanes<T>;
        };
        std::array<Vec<T>, height * vectors> sums;
        if (base) {
            unroll<height * vectors>([&](Index t) { sums[t] = load(base + offset(t)); });
        } else {
            unroll<height * vectors>([&](Index t) { sums[t] = T(0); });
        }
        const T *left = a.at(0, i), *right = b.at(0, j);
        for (Index t = depth; t > 0; --t, left += a_step, right += b_step) {
            std::array<Vec<T>, vectors> columns;
            unroll<vectors>([&](Index v) { columns[v] = load(right + v * gap); });
            unroll<height>([&](Index r) {
                const Vec<T> entry(left[r]);
                unroll<vectors>([&](Index v) {
                    Vec<T>& sum = sums[r * vectors + v];
                    sum = sign == Sign::plus ? fma(entry, columns[v], sum)
                                             : fnma(entry, columns[v], sum);
                });
            });
        }
        T* const to = out;
        unroll<height * vectors>([&](Index t) { store(to + offset(t), sums[t]); });
    }
};

}  // namespace corrfast
