#include "facts/entries.hpp"

#include <algorithm>
#include <cmath>

#include "matrix/triangle.hpp"

namespace corrfast {
namespace {

// It may reorder the values, and reads up to a vector past them.
double value_of_rank(double* values, Index size, Index rank) {
    using V = Vec<double>;
    if (size > 6 * lanes<double>) {
        std::nth_element(values, values + rank, values + size);
        return values[rank];
    }
    // The largest value with at most `rank` smaller ones. Counting has no branch to mispredict.
    V found(-infinity);
    for (Index first = 0; first < size; first += lanes<double>) {
        const V own = select(lane_numbers<double>() < double(size - first), load(values + first),
                             V(-infinity));
        V smaller(0.0);
        for (Index j = 0; j < size; ++j) smaller += V(V(values[j]) < own);
        found = max(found, select(smaller <= double(rank), own, V(-infinity)));
    }
    return reduce_max(found);
}

}  // namespace

EntryFacts::EntryFacts(Index n)
    : size_(n * (n - 1) / 2),
      buckets_(std::clamp<Index>(size_ / 8, 1, 4096)),
      entries_(round_up(size_, 2 * lanes<double>)),
      gathered_(size_ + lanes<double>),
      bucket_of_(round_up(size_, 64)),
      counts_(buckets_ + 1),
      slots_(buckets_ + 1) {}

void EntryFacts::measure(const Square<double>& correlations, Features& features) {
    using V = Vec<double>;
    if (size_ == 0) return;
    double* entries = entries_.data();
    const Index padded_size = std::ssize(entries_);
    pack_rows(correlations.rows(), 0, correlations.n(), entries);

    // Padding with the point that offsets are taken from adds nothing to the sums.
    const double origin = entries[0];
    std::fill(entries + size_, entries + padded_size, origin);
    V offsets(0.0), lowest(origin), highest(origin);
    for (Index i = 0; i < padded_size; i += 2 * lanes<double>) {
        const V a = load(entries + i), b = load(entries + i + lanes<double>);
        offsets += (a - origin) + (b - origin);
        lowest = min(lowest, min(a, b));
        highest = max(highest, max(a, b));
    }
    const double mean = origin + reduce_add(offsets) / double(size_);
    std::fill(entries + size_, entries + padded_size, mean);
    V squares(0.0);
    for (Index i = 0; i < padded_size; i += 2 * lanes<double>) {
        const V a = load(entries + i) - mean, b = load(entries + i + lanes<double>) - mean;
        squares += fma(a, a, b * b);
    }
    features.mean = mean;
    features.std = std::sqrt(reduce_add(squares) / double(size_));
    features.entry_max = reduce_max(highest);
    find_percentiles(reduce_min(lowest), features.entry_max, features);
}

void EntryFacts::count(std::int32_t* counts, Index bins) {
    const Index size = size_;
    const double *entries = entries_.data(), half = double(bins) / 2;
    const auto last = std::int32_t(bins - 1);
    std::int32_t* bin_of = bucket_of_.data();
    for (Index i = 0; i < size; ++i)
        bin_of[i] = std::clamp(std::int32_t((entries[i] + 1) * half), 0, last);
    std::fill_n(counts, bins, 0);
    for (Index i = 0; i < size; ++i) ++counts[bin_of[i]];
}

// A histogram shows which buckets hold the wanted ranks; only their entries are then selected from.
void EntryFacts::find_percentiles(double lowest, double highest, Features& features) {
    const Index size = size_;
    const double* entries = entries_.data();
    std::int32_t* bucket_of = bucket_of_.data();
    Index *counts = counts_.data(), *slots = slots_.data();
    const double scale = double(buckets_) / std::max(highest - lowest, 1e-290);
    for (Index i = 0; i < size; ++i) bucket_of[i] = std::int32_t((entries[i] - lowest) * scale);
    std::ranges::fill(counts_, 0);
    for (Index i = 0; i < size; ++i) ++counts[bucket_of[i]];

    // A wanted bucket gets a run of `gathered_`; the others get slot -1.
    struct Wanted {
        Index begin, position, end;
        std::int32_t bucket;
    };
    std::array<Wanted, 2 * std::size(entry_percentiles)> wanted;
    std::ranges::fill(slots_, -1);
    Index found = 0, used = 0;
    Index bucket = 0, below = 0;
    for (const double percent : entry_percentiles) {
        const Percentile percentile(percent, size);
        while (below > percentile.lower) below -= counts[--bucket];  // in tiny matrices
        for (const Index rank : {percentile.lower, percentile.upper}) {
            while (below + counts[bucket] <= rank) below += counts[bucket++];
            if (slots[bucket] < 0) slots[bucket] = std::exchange(used, used + counts[bucket]);
            const Index begin = slots[bucket];
            wanted[found++] = {begin, begin + rank - below, begin + counts[bucket],
                               std::int32_t(bucket)};
        }
    }

    // Two passes, so that the long one has no branch. It tests a vector of entries against the runs
    // of wanted buckets, which have only empty ones inside.
    using Buckets = Vec<std::int32_t>;
    constexpr Index word = 64, step = lanes<std::int32_t>;
    double* gathered = gathered_.data();
    Index kept = 0;
    std::fill(bucket_of + size, bucket_of + round_up(size, word), -1);
    for (Index first = 0; first < size; first += word) {
        std::uint64_t flags = 0;
        unroll<word / step>([&](Index v) {
            const Buckets own = load(bucket_of + first + v * step);
            auto hit = xsimd::batch_bool<std::int32_t>(false);
            unroll<std::ssize(entry_percentiles)>([&](Index q) {
                hit = hit | ((own >= wanted[2 * q].bucket) & (own <= wanted[2 * q + 1].bucket));
            });
            flags |= hit.mask() << v * step;
        });
        for (; flags; flags &= flags - 1)
            bucket_of[kept++] = std::int32_t(first + std::countr_zero(flags));
    }
    for (Index k = 0; k < kept; ++k) {
        const double entry = entries[bucket_of[k]];
        gathered[slots[std::int32_t((entry - lowest) * scale)]++] = entry;
    }

    for (std::size_t q = 0; q < std::size(entry_percentiles); ++q) {
        const auto select = [&](const Wanted& rank) {
            return value_of_rank(gathered + rank.begin, rank.end - rank.begin,
                                 rank.position - rank.begin);
        };
        const double low = select(wanted[2 * q]), high = select(wanted[2 * q + 1]);
        features.entry_quantiles[q] = Percentile(entry_percentiles[q], size).between(low, high);
    }
}

}  // namespace corrfast
