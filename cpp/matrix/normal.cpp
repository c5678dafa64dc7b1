#include "matrix/normal.hpp"

#include <algorithm>
#include <numbers>

#include "runtime/parallel.hpp"
#include "runtime/random.hpp"
#include "runtime/simd.hpp"

namespace corrfast {
namespace {

using V = Vec<float>;
using Bits = Vec<std::uint32_t>;

// Sixteen xoshiro128++ streams (Blackman and Vigna, 2019) feeding the Box-Muller transform.
class NormalStreams {
public:
    static constexpr Index streams = 16, round = 2 * streams;

    explicit NormalStreams(Random& seeds) {
        for (auto& word : state_) {
            std::array<std::uint32_t, streams> values;
            for (auto& value : values) value = std::uint32_t(seeds.next());
            unroll<vectors>([&](Index v) { word[v] = load(&values[v * lanes<float>]); });
        }
    }

    [[gnu::always_inline]] void write_round(float* out) {
        unroll<vectors>([&](Index v) __attribute__((always_inline)) {
            const Bits radial = next(v), angular = next(v);
            const V radius = sqrt(-2.0f * log_of_uniform(radial));
            // An angle in a half circle, by Taylor series good to 1e-7; a spare bit picks the half.
            const V angle = to_float(signed_bits(angular)) * (std::numbers::pi_v<float> * 0x1p-32f);
            const V x = angle * angle;
            const V sine = angle * series(x, 1.0f, -1 / 6.0f, 1 / 120.0f, -1 / 5040.0f,
                                          1 / 362880.0f, -1 / 39916800.0f);
            const V cosine = series(x, 1.0f, -0.5f, 1 / 24.0f, -1 / 720.0f, 1 / 40320.0f,
                                    -1 / 3628800.0f, 1 / 479001600.0f);
            store(out + v * lanes<float>, radius * sine);
            store(out + streams + v * lanes<float>,
                  (radius * cosine) ^ xsimd::bitwise_cast<float>(radial << 31));
        });
    }

private:
    static constexpr Index vectors = streams / lanes<float>;

    static Vec<std::int32_t> signed_bits(Bits bits) {
        return xsimd::bitwise_cast<std::int32_t>(bits);
    }

    template <class... Rest>
    static V series(V x, float first, Rest... rest) {
        if constexpr (sizeof...(rest) == 0) {
            return V(first);
        } else {
            return fma(series(x, rest...), x, V(first));
        }
    }

    // Of a number in (0, 1] made from the upper 31 bits. Its mantissa is brought near 1, where the
    // series of atanh is short.
    static V log_of_uniform(Bits bits) {
        const V uniform = fma(to_float(signed_bits(bits >> 1)), V(0x1p-31f), V(0x1p-32f));
        const auto word = xsimd::bitwise_cast<std::int32_t>(uniform);
        const auto exponent = (word - 0x3f3504f3) >> 23;  // that is sqrt(1/2)
        const V mantissa = xsimd::bitwise_cast<float>(word - (exponent << 23));
        const V ratio = (mantissa - 1.0f) / (mantissa + 1.0f);
        return fma(to_float(exponent), V(std::numbers::ln2_v<float>),
                   ratio * series(ratio * ratio, 2.0f, 2 / 3.0f, 2 / 5.0f, 2 / 7.0f));
    }

    [[gnu::always_inline]] Bits next(Index v) {
        Bits &a = state_[0][v], &b = state_[1][v], &c = state_[2][v], &d = state_[3][v];
        const Bits sum = a + d, result = (sum << 7 | sum >> 25) + a, shifted = b << 9;
        c ^= a, d ^= b, b ^= c, a ^= d, c ^= shifted;
        d = d << 11 | d >> 21;
        return result;
    }

    std::array<std::array<Bits, vectors>, 4> state_;
};

}  // namespace

void fill_normal(std::uint64_t seed, const Execution& execution, float* out, Index size) {
    constexpr Index grain = 1 << 18, round = NormalStreams::round;
    parallel_ranges(execution, size, grain, [&] {
        return [&](Index begin, Index end) {
            Random seeds(Random(seed + std::uint64_t(begin)).next());
            NormalStreams streams(seeds);
            for (; begin + round <= end; begin += round) streams.write_round(out + begin);
            std::array<float, round> last;
            streams.write_round(last.data());
            std::copy_n(last.begin(), end - begin, out + begin);
        };
    });
}

}  // namespace corrfast
