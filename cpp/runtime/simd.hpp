#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>
#include <xsimd/xsimd.hpp>

#include "runtime/batch.hpp"

namespace corrfast {

template <class T>
using Vec = xsimd::batch<T>;

template <class T>
inline constexpr Index lanes = Vec<T>::size;

inline constexpr Index cache_line = 64;

#ifdef __aarch64__
inline constexpr int vector_registers = 32;
#else
inline constexpr int vector_registers = sizeof(Vec<float>) == 64 ? 32 : 16;
#endif

template <class T>
using Buffer = std::vector<T, xsimd::aligned_allocator<T, cache_line>>;

// A lanes x lanes block, a row per register.
template <class T>
using Tile = std::array<Vec<T>, lanes<T>>;

template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// The power of two that takes `magnitude` into [0.8, 1.6), or as near as the exponent allows.
template <class T>
T normalising_scale(T magnitude) {
    if (magnitude >= T(0.875) && magnitude <= T(1.5)) return 1;
    constexpr int widest = std::numeric_limits<T>::max_exponent - 2;
    const int exponent = magnitude > 0 ? std::ilogb(magnitude * T(1.25)) : 0;
    return std::ldexp(T(1), -std::clamp(exponent, -widest, widest));
}

constexpr Index ceil_div(Index size, Index step) { return (size + step - 1) / step; }
constexpr Index round_up(Index size, Index step) { return ceil_div(size, step) * step; }

template <class T>
constexpr Index padded(Index size) {
    return round_up(size, lanes<T>);
}

template <class T>
[[gnu::always_inline]] inline Vec<T> load(const T* from) {
    return Vec<T>::load_unaligned(from);
}

template <class T>
[[gnu::always_inline]] inline void store(T* to, Vec<T> value) {
    value.store_unaligned(to);
}

// A vector of T from as many values of another type.
template <class T, class Source>
[[gnu::always_inline]] inline Vec<T> load_as(const Source* from) {
    if constexpr (std::is_same_v<T, Source>) {
        return load(from);
    } else {
        // A loop would go through memory in halves, and stall the load that follows.
        typedef Source Narrow __attribute__((vector_size(lanes<T> * sizeof(Source))));
        typedef T Wide __attribute__((vector_size(sizeof(Vec<T>))));
        Narrow values;
        std::memcpy(&values, from, sizeof(values));
        return std::bit_cast<typename Vec<T>::register_type>(__builtin_convertvector(values, Wide));
    }
}

// body(0), ..., body(count - 1), unrolled, so that arrays indexed by it stay in registers.
template <Index count, class Body>
[[gnu::always_inline]] inline void unroll(Body&& body) {
#pragma GCC unroll 32
    for (Index i = 0; i < count; ++i) body(i);
}

// (0, 1, 2, ...)
template <class T>
inline Vec<T> lane_numbers() {
    std::array<T, lanes<T>> numbers;
    unroll<lanes<T>>([&](Index i) { numbers[i] = T(i); });
    return load(numbers.data());
}

template <class T>
inline T dot(const T* a, const T* b, Index padded_size) {
    Vec<T> even(0), odd(0);
    Index i = 0;
    for (; i + lanes<T> < padded_size; i += 2 * lanes<T>) {
        even = fma(load(a + i), load(b + i), even);
        odd = fma(load(a + i + lanes<T>), load(b + i + lanes<T>), odd);
    }
    if (i < padded_size) even = fma(load(a + i), load(b + i), even);
    return reduce_add(even + odd);
}

// to += factor * from
template <class T>
inline void add_multiple(T* to, T factor, const T* from, Index padded_size) {
    for (Index i = 0; i < padded_size; i += lanes<T>) {
        store(to + i, fma(Vec<T>(factor), load(from + i), load(to + i)));
    }
}

// to = factor * from
template <class T>
inline void set_multiple(T* to, T factor, const T* from, Index padded_size) {
    for (Index i = 0; i < padded_size; i += lanes<T>) store(to + i, factor * load(from + i));
}

namespace detail {

template <std::size_t distance>
struct Partner {
    static constexpr std::size_t get(std::size_t i, std::size_t) { return i ^ distance; }
};

template <std::size_t half>
struct Interleave {
    static constexpr std::size_t get(std::size_t i, std::size_t size) {
        return half * size / 2 + i / 2 + i % 2 * size;
    }
};

}  // namespace detail

// The least entry, in every lane.
template <class T, std::size_t distance = lanes<T> / 2>
[[gnu::always_inline]] inline Vec<T> min_of_lanes(Vec<T> values) {
    if constexpr (distance == 0) {
        return values;
    } else {
        using Slot = xsimd::as_unsigned_integer_t<T>;
        constexpr auto partners = xsimd::make_batch_constant<Slot, detail::Partner<distance>>();
        return min_of_lanes<T, distance / 2>(min(values, xsimd::swizzle(values, partners)));
    }
}

template <class T>
[[gnu::always_inline]] inline void transpose(Tile<T>& tile) {
    if constexpr (sizeof(Vec<T>) < 64) {
        xsimd::transpose(tile.data(), tile.data() + lanes<T>);
    } else {  // xsimd goes through memory at this width; log2(lanes) perfect shuffles do not
        using Slot = xsimd::as_unsigned_integer_t<T>;
        constexpr auto low = xsimd::make_batch_constant<Slot, detail::Interleave<0>>();
        constexpr auto high = xsimd::make_batch_constant<Slot, detail::Interleave<1>>();
        unroll<lanes<T> == 8 ? 3 : 4>([&](Index) __attribute__((always_inline)) {
            const Tile<T> old = tile;
            unroll<lanes<T> / 2>([&](Index i) __attribute__((always_inline)) {
                tile[2 * i] = xsimd::shuffle(old[i], old[i + lanes<T> / 2], low);
                tile[2 * i + 1] = xsimd::shuffle(old[i], old[i + lanes<T> / 2], high);
            });
        });
    }
}

template <class T>
[[gnu::always_inline]] inline Tile<T> load_tile(const T* corner, Index stride) {
    Tile<T> tile;
    unroll<lanes<T>>([&](Index i) { tile[i] = load(corner + i * stride); });
    return tile;
}

template <class T>
[[gnu::always_inline]] inline Tile<T> load_transposed(const T* corner, Index stride) {
    Tile<T> tile = load_tile(corner, stride);
    transpose<T>(tile);
    return tile;
}

template <class T>
[[gnu::always_inline]] inline void store_tile(T* corner, Index stride, const Tile<T>& tile) {
    unroll<lanes<T>>([&](Index i) { store(corner + i * stride, tile[i]); });
}

// While it lives, results that would be denormal become zero: x86 takes ~150 cycles over each.
class FlushDenormals {
#ifdef __SSE2__
public:
    FlushDenormals() : saved_(_mm_getcsr()) { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON); }
    ~FlushDenormals() { _mm_setcsr(saved_); }
    FlushDenormals(const FlushDenormals&) = delete;

private:
    unsigned saved_;
#endif
};

}  // namespace corrfast
