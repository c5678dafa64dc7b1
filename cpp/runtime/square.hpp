#pragma once

#include <algorithm>

#include "runtime/pages.hpp"
#include "runtime/simd.hpp"

namespace corrfast {

template <class T>
Buffer<T> large_buffer(Index size) {
    Buffer<T> entries;
    entries.reserve(size);
    prefer_huge_pages(entries.data(), size * sizeof(T));
    entries.resize(size);
    return entries;
}

// An n x n matrix with contiguous rows, in anyone's memory and without padding.
template <class T>
struct Rows {
    const T* first;
    Index n, stride;

    const T* operator[](Index row) const { return first + row * stride; }
};

// An n x n working matrix, row-major, padded with zeros to whole tiles in both directions.
template <class T>
class Square {
public:
    explicit Square(Index n)
        : n_(n),
          stride_(stride_for(n)),
          entries_(large_buffer<T>(stride_ * padded<T>(n) + overrun)) {}

    Index n() const { return n_; }
    Index width() const { return padded<T>(n_); }
    Index stride() const { return stride_; }
    T* operator[](Index row) { return entries_.data() + row * stride_; }
    const T* operator[](Index row) const { return entries_.data() + row * stride_; }

    Rows<T> rows() const { return {entries_.data(), n_, stride_}; }

    // Writes the n x n entries contiguously.
    template <class Out>
    void write_to(Out* out) const {
        for (Index i = 0; i < n_; ++i) std::copy_n((*this)[i], n_, out + i * n_);
    }

    // Makes it a smaller matrix than it was built as. Only the padding has known entries.
    void shrink_to(Index n) {
        n_ = n;
        for (Index i = 0; i < n; ++i) store((*this)[i] + width() - lanes<T>, Vec<T>(0));
        std::fill((*this)[n], (*this)[width()], T(0));
    }

    void set_zero() { std::ranges::fill(entries_, T(0)); }

    // A stride that is a multiple of 512 bytes would map a column onto a few cache sets.
    static Index stride_for(Index n) {
        const Index width = padded<T>(n);
        return width * sizeof(T) % 512 == 0 ? width + cache_line / sizeof(T) : width;
    }

private:
    // Readable entries past the last row, for vector loads that start mid-row.
    static constexpr Index overrun = 4 * lanes<T>;

    Index n_, stride_;
    Buffer<T> entries_;
};

// to = map(from), evaluated on the upper triangle alone and mirrored. They may be one matrix.
template <class T, class Map>
void map_symmetric(const Square<T>& from, Square<T>& to, Map map) {
    const Index width = from.width(), stride = from.stride();
    for (Index i = 0; i < width; i += lanes<T>) {
        for (Index j = i; j < width; j += lanes<T>) {
            Tile<T> tile = load_tile(from[i] + j, stride);
            unroll<lanes<T>>([&](Index r) { tile[r] = map(tile[r]); });
            store_tile(to[i] + j, stride, tile);
            transpose<T>(tile);
            store_tile(to[j] + i, stride, tile);
        }
    }
}

// Replaces the entries from (i, j) on by map(i, j, entries), in the tiles on and below the
// diagonal, and mirrors those below it.
template <class T, class Map>
void map_lower(Square<T>& matrix, Map map) {
    const Index n = matrix.n(), stride = matrix.stride();
    for (Index i = 0; i < n; i += lanes<T>) {
        for (Index j = 0; j <= i; j += lanes<T>) {
            Tile<T> tile = load_tile(matrix[i] + j, stride);
            unroll<lanes<T>>([&](Index r) { tile[r] = map(i + r, j, tile[r]); });
            store_tile(matrix[i] + j, stride, tile);
            transpose<T>(tile);
            if (j < i) store_tile(matrix[j] + i, stride, tile);
        }
    }
}

template <class T>
void mirror_lower(Square<T>& matrix) {
    map_lower(matrix, [](Index, Index, Vec<T> entries) { return entries; });
}

}  // namespace corrfast
