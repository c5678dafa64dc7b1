#pragma once

#include <cstdint>

namespace corrfast {

// SplitMix64 (Steele, Lea and Flood, 2014). Each matrix has its own seed, drawn by NumPy, so that
// results depend on neither threads nor the standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    // Uniform on [0, bound), with a bias under bound / 2^64.
    std::uint64_t below(std::uint64_t bound) { return __uint128_t(next()) * bound >> 64; }

private:
    std::uint64_t state_;
};

}  // namespace corrfast
