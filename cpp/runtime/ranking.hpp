#pragma once

#include <algorithm>
#include <numeric>

#include "runtime/simd.hpp"

namespace corrfast {

// Stable argsort of keys that hold no NaN.
template <class T>
class Ranking {
public:
    explicit Ranking(Index size)
        : size_(size), keys_(round_up(size, block)), taken_(size), order_(size) {}

    T& key(Index i) { return keys_[i]; }

    const std::vector<int>& sort() {
        if (size_ > 64 * lanes<T>) {
            std::iota(order_.begin(), order_.end(), 0);
            std::ranges::stable_sort(order_, {}, [&](int i) { return keys_[i]; });
            return order_;
        }
        // Counting the smaller keys is quadratic, but has no branch to mispredict.
        std::ranges::fill(taken_, 0);
        for (Index first = 0; first < size_; first += block) {
            std::array<Vec<T>, 4> own, smaller;
            unroll<4>(
                [&](Index v) { own[v] = load(&keys_[first + v * lanes<T>]), smaller[v] = T(0); });
            for (Index j = 0; j < size_; ++j) {
                const Vec<T> other(keys_[j]);
                unroll<4>([&](Index v) { smaller[v] += Vec<T>(other < own[v]); });
            }
            std::array<T, block> ranks;
            unroll<4>([&](Index v) { store(&ranks[v * lanes<T>], smaller[v]); });
            for (Index i = first; i < std::min(first + block, size_); ++i) {
                const auto rank = Index(ranks[i - first]);
                order_[rank + taken_[rank]++] = int(i);
            }
        }
        return order_;
    }

private:
    static constexpr Index block = 4 * lanes<T>;

    Index size_;
    Buffer<T> keys_;
    std::vector<int> taken_, order_;
};

}  // namespace corrfast
