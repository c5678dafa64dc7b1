#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "runtime/simd.hpp"

namespace corrfast {

// Stable argsort of keys that hold no NaN.
template <class T>
class Ranking {
public:
    explicit Ranking(Index size)
        : size_(size), keys_(round_up(size, block)), taken_(size), order_(size) {}

    T& key(Index i) { return keys_[i]; }

    [[gnu::noinline]] const std::vector<int>& sort() {
        if (size_ > 28 * lanes<T>) {
            sort_by_buckets();
        } else {
            sort_by_counting();
        }
        return order_;
    }

private:
    static constexpr Index block = 4 * lanes<T>;

    // Keys go to as many equal buckets of their range, and few then have to move.
    void sort_by_buckets() {
        const auto range = std::ranges::minmax(std::span(keys_.data(), size_));
        const double least = range.min, scale = double(size_ - 1) / (range.max - least);
        const bool spread = scale > 0 && scale < infinity;
        const auto bucket = [&](Index i) {
            return spread ? Index((double(keys_[i]) - least) * scale) : 0;
        };
        std::ranges::fill(taken_, 0);
        for (Index i = 0; i < size_; ++i) ++taken_[bucket(i)];
        const int fullest = std::ranges::max(taken_);
        std::exclusive_scan(taken_.begin(), taken_.end(), taken_.begin(), 0);
        for (Index i = 0; i < size_; ++i) order_[taken_[bucket(i)]++] = int(i);
        if (fullest > 64) {
            std::ranges::stable_sort(order_, {}, [&](int i) { return keys_[i]; });
            return;
        }
        for (Index i = 1; i < size_; ++i) {
            const int own = order_[i];
            Index at = i;
            for (; at > 0 && keys_[order_[at - 1]] > keys_[own]; --at) order_[at] = order_[at - 1];
            order_[at] = own;
        }
    }

    // Counting the smaller keys is quadratic, but has no branch to mispredict.
    void sort_by_counting() {
        std::ranges::fill(taken_, 0);
        for (Index first = 0; first < size_; first += block) {
            std::array<Vec<T>, 4> own, smaller;
            unroll<4>(
                [&](Index v) { own[v] = load(&keys_[first + v * lanes<T>]), smaller[v] = T(0); });
            for (Index j = 0; j < size_; ++j) {
                const Vec<T> other(keys_[j]);
                unroll<4>([&](Index v) {
                    smaller[v] = select(other < own[v], smaller[v] + T(1), smaller[v]);
                });
            }
            std::array<T, block> ranks;
            unroll<4>([&](Index v) { store(&ranks[v * lanes<T>], smaller[v]); });
            for (Index i = first; i < std::min(first + block, size_); ++i) {
                const auto rank = Index(ranks[i - first]);
                order_[rank + taken_[rank]++] = int(i);
            }
        }
    }

    Index size_;
    Buffer<T> keys_;
    std::vector<int> taken_, order_;
};

}  // namespace corrfast
