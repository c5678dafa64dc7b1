#pragma once

#include <vector>

#include "matrix/normal.hpp"
#include "runtime/random.hpp"

namespace corrfast::gp {

// Runs of standard normal numbers. Each stays valid until the next is drawn.
class Normals {
public:
    void restart(std::uint64_t seed) { seeds_ = Random(seed); }

    const double* draw(Index count) {
        narrow_.resize(count);
        fill_normal(seeds_.next(), {1, [] {}}, narrow_.data(), count);
        wide_.assign(narrow_.begin(), narrow_.end());
        return wide_.data();
    }

private:
    Random seeds_{0};
    std::vector<float> narrow_;
    std::vector<double> wide_;
};

}  // namespace corrfast::gp
