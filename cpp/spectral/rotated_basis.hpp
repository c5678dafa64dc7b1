#pragma once

#include "spectral/householder.hpp"

namespace corrfast {

// The columns of Q, one matrix per lane, and the QR sweeps that turn them into eigenvectors.
//
// Rotations are "fast Givens": each column has a scale factor that takes the cosines, which leaves
// two multiplications per pair of entries instead of four. Entries lie in bands of a few rows, and
// sweeps are saved up, so that a band stays in L1 through several.
template <class T>
class RotatedBasis {
public:
    using V = Vec<T>;
    static constexpr Index band = 4;

    explicit RotatedBasis(Index n)
        : n_(n),
          entries_(round_up(n, band) * n, V(0)),
          scales_(n, V(1)),
          saved_(2 * most_sweeps * n) {}

    // Column c of this row is at [c * band].
    V* row(Index i) { return entries_.data() + (i - i % band) * n_ + i % band; }

    // In reverse column order, as the tridiagonal matrix is.
    void start_from(Householder<T>& reduction) {
        constexpr Index count = vector_registers / 4;
        static_assert(count <= 2 * most_sweeps);
        V* formed = saved_.data();
        for (Index first = 0; first < n_; first += count) {
            reduction.template form_columns<count>(first, formed);
            const Index columns = std::min(count, n_ - first);
            for (Index i = 0; i < n_; ++i) {
                V* to = row(i) + (n_ - 1 - first) * band;
                for (Index c = 0; c < columns; ++c) to[-c * band] = formed[i * count + c];
            }
        }
    }

    // `sweep(rotate)` calls rotate(i, cosine, sine) on columns i and i + 1, for i < last.
    template <class Sweep>
    void add_sweep(Index last, Sweep sweep) {
        V *factors = factors_of(sweeps_), *scales = scales_.data();
        V left = scales[0], smallest(1);
        sweep([&](Index i, V c, V s) {
            const V right = scales[i + 1], new_left = c * left, new_right = c * right;
            factors[2 * i] = s * right / new_left;
            factors[2 * i + 1] = s * left / new_right;
            scales[i] = new_left;
            smallest = min(smallest, abs(new_left));
            left = new_right;
        });
        scales[last] = left;
        lengths_[sweeps_++] = last;
        if (sweeps_ == most_sweeps || any(min(smallest, abs(left)) < least_scale)) catch_up();
    }

    // Applies the saved sweeps and the scales.
    void catch_up() {
        if (sweeps_ == 0) return;
        if (sweeps_ % 2) lengths_[sweeps_++] = 0;
        for (Index second = 1; second < sweeps_; second += 2) {  // zero factors rotate nothing
            std::fill(factors_of(second) + 2 * lengths_[second],
                      factors_of(second) + 2 * lengths_[second - 1], V(0));
        }
        for (Index first = 0; first < n_; first += band) {
            for (Index sweep = 0; sweep < sweeps_; sweep += 2) apply_two(sweep, row(first));
            V* column = row(first);
            for (Index c = 0, touched = lengths_[0]; c <= touched; ++c, column += band) {
                const V scale = scales_[c];
                unroll<band>([&](Index r) { column[r] *= scale; });
            }
        }
        std::ranges::fill(scales_, V(1));
        sweeps_ = 0;
    }

private:
    static constexpr Index most_sweeps = 12;

    // A sweep multiplies a scale by two cosines, and the QR step keeps each above 2^-36 in float
    // and 2^-65 in double. From here, one more sweep cannot leave the exponent's range.
    static constexpr T least_scale = std::is_same_v<T, float> ? T(0x1p-48) : T(0x1p-800);

    V* factors_of(Index sweep) { return saved_.data() + 2 * sweep * n_; }

    // The second sweep follows one column behind the first, so they share each load and store.
    void apply_two(Index sweep, V* column) {
        const V *ahead = factors_of(sweep), *behind = factors_of(sweep + 1);
        // Returns the finished left column, and carries the right one on.
        const auto rotate = [](V& carried, V next, V leftward, V rightward) {
            return fma(leftward, next, std::exchange(carried, fnma(rightward, carried, next)));
        };
        std::array<V, band> first, second;
        unroll<band>([&](Index r) {
            first[r] = column[r];
            second[r] = rotate(first[r], column[band + r], ahead[0], ahead[1]);
        });
        for (Index left = lengths_[sweep] - 1; left > 0; --left, column += band, behind += 2) {
            ahead += 2;
            const V a0 = ahead[0], a1 = ahead[1], b0 = behind[0], b1 = behind[1];
            unroll<band>([&](Index r) {
                column[r] =
                    rotate(second[r], rotate(first[r], column[2 * band + r], a0, a1), b0, b1);
            });
        }
        unroll<band>([&](Index r) {
            column[r] = rotate(second[r], first[r], behind[0], behind[1]);
            column[band + r] = second[r];
        });
    }

    Index n_, sweeps_ = 0;
    Buffer<V> entries_, scales_, saved_;
    std::array<Index, most_sweeps> lengths_;  // they never grow
};

}  // namespace corrfast
