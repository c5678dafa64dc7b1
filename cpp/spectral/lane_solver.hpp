#pragma once

#include <bit>

#include "runtime/ranking.hpp"
#include "spectral/eigensolver.hpp"
#include "spectral/tridiagonal_qr.hpp"

namespace corrfast {

// The matrices that wait in the lanes of a solver.
template <class T, Index capacity>
struct Occupants {
    Index count = 0;
    std::array<Spectrum<T>, capacity> results;
    std::array<T, capacity> scales;

    void add(Householder<T>& reduction, const Square<T>& matrix, T magnitude, Spectrum<T> to) {
        scales[count] = reduction.stage(count % lanes<T>, matrix, magnitude);
        results[count++] = to;
    }

    void check_converged(Index failed_slot) const {
        if (failed_slot >= 0) throw BadMatrix{results[failed_slot].index, Status::not_converged};
    }
};

// Eigenvalues of one matrix per SIMD lane.
template <class T>
class LaneValueSolver final : public Eigensolver<T> {
    using V = Vec<T>;
    static constexpr Index groups = 4;

public:
    static constexpr Index capacity = groups * lanes<T>;

    LaneValueSolver(Index n, Job job) : n_(n), job_(job), reduction_(n), qr_(n), solution_(n) {}

    void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) override {
        waiting_.add(reduction_, matrix, magnitude, results);
        if (waiting_.count % lanes<T> == 0) reduce_last_group();
        if (waiting_.count == capacity) finish();
    }

    void finish() override {
        if (waiting_.count == 0) return;
        if (waiting_.count % lanes<T> != 0) reduce_last_group();
        {
            [[maybe_unused]] const FlushDenormals flush;
            waiting_.check_converged(
                qr_.iterate(waiting_.count, [&](Index last) { qr_.sweep_values(last); }));
        }
        sort_values();
        for (Index slot = 0; slot < waiting_.count; ++slot) {
            const T unscale = 1 / waiting_.scales[slot];
            T* values = waiting_.results[slot].values;
            for (Index i = 0; i < n_; ++i) values[i] = qr_.value(slot, i) * unscale;
        }
        waiting_.count = 0;
    }

private:
    void reduce_last_group() {
        [[maybe_unused]] const FlushDenormals flush;
        const Index group = (waiting_.count - 1) / lanes<T>, first = group * lanes<T>;
        V *diagonal = qr_.diagonal(group), *off_diagonal = qr_.off_diagonal(group);
        reduction_.reduce(waiting_.count - first, diagonal, off_diagonal, groups);
        if (job_ != Job::values_and_solve) return;
        reduction_.solve_ones(diagonal, off_diagonal, groups, solution_.data());
        for (Index slot = first; slot < waiting_.count; ++slot) {
            const T* lane = reinterpret_cast<T*>(solution_.data()) + slot - first;
            for (Index i = 0; i < n_; ++i) {
                waiting_.results[slot].solution[i] = lane[i * lanes<T>] * waiting_.scales[slot];
            }
        }
    }

    // Batcher's merge exchange (Knuth, Algorithm 5.2.2M): the same comparisons in every lane.
    void sort_values() {
        V* values = qr_.values(0);
        const auto top = Index(std::bit_ceil(std::size_t(n_))) / 2;
        for (Index p = top; p > 0; p /= 2) {
            for (Index q = top, r = 0, gap = p; gap > 0; gap = q - p, q /= 2, r = p) {
                for (Index i = 0; i + gap < n_; ++i) {
                    if ((i & p) != r) continue;
                    unroll<groups>([&](Index g) {
                        const V a = values[i * groups + g], b = values[(i + gap) * groups + g];
                        values[i * groups + g] = min(a, b);
                        values[(i + gap) * groups + g] = max(a, b);
                    });
                }
            }
        }
    }

    Index n_;
    Job job_;
    Householder<T> reduction_;
    LockStepQr<T, groups, true> qr_;
    Buffer<V> solution_;
    Occupants<T, capacity> waiting_;
};

// Eigenvalues and eigenvectors of one matrix per SIMD lane.
template <class T>
class LaneVectorSolver final : public Eigensolver<T> {
    using V = Vec<T>;

    // The vectors are kept in bands of a few rows; a band stays in L1 through several sweeps.
    static constexpr Index band = 4, sweeps_at_once = 8;

public:
    explicit LaneVectorSolver(Index n)
        : n_(n),
          reduction_(n),
          qr_(n),
          vectors_(round_up(n, band) * n, V(0)),
          scratch_(2 * sweeps_at_once * n),
          ranking_(n),
          sources_(lanes<T> * n) {}

    void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) override {
        waiting_.add(reduction_, matrix, magnitude, results);
        if (waiting_.count == lanes<T>) finish();
    }

    void finish() override {
        if (waiting_.count == 0) return;
        {
            [[maybe_unused]] const FlushDenormals flush;
            reduction_.reduce(waiting_.count, qr_.diagonal(0), qr_.off_diagonal(0), 1);
            form_q();
            waiting_.check_converged(qr_.iterate(waiting_.count, [&](Index last) {
                qr_.sweep_rotations(last, rotations(recorded_));
                lengths_[recorded_++] = last;
                if (recorded_ == sweeps_at_once) apply_rotations();
            }));
            apply_rotations();
        }
        write_sorted();
        waiting_.count = 0;
    }

private:
    V* rotations(Index sweep) { return scratch_.data() + 2 * sweep * n_; }

    // Column c of this row is at [c * band].
    V* vector_row(Index row) { return vectors_.data() + (row - row % band) * n_ + row % band; }

    // In reverse column order, as the tridiagonal matrix is.
    void form_q() {
        constexpr Index count = vector_registers / 4;
        static_assert(count <= 2 * sweeps_at_once);
        for (Index first = 0; first < n_; first += count) {
            reduction_.template form_columns<count>(first, scratch_.data());
            const Index columns = std::min(count, n_ - first);
            for (Index i = 0; i < n_; ++i) {
                V* to = vector_row(i) + (n_ - 1 - first) * band;
                for (Index c = 0; c < columns; ++c) to[-c * band] = scratch_[i * count + c];
            }
        }
    }

    void apply_rotations() {
        for (Index first = 0; first < n_; first += band) {
            for (Index sweep = 0; sweep < recorded_; ++sweep) {
                V* column = vector_row(first);
                const V *rotation = rotations(sweep), *end = rotation + 2 * lengths_[sweep];
                std::array<V, band> carried;
                unroll<band>([&](Index r) { carried[r] = column[r]; });
                for (; rotation < end; rotation += 2, column += band) {
                    const V c = rotation[0], s = rotation[1];
                    unroll<band>([&](Index r) {
                        const V next = column[band + r];
                        column[r] = fma(c, carried[r], s * next);
                        carried[r] = fnma(s, carried[r], c * next);
                    });
                }
                unroll<band>([&](Index r) { column[r] = carried[r]; });
            }
        }
        recorded_ = 0;
    }

    void write_sorted() {
        for (Index lane = 0; lane < waiting_.count; ++lane) {
            for (Index i = 0; i < n_; ++i) ranking_.key(i) = qr_.value(lane, i);
            const auto& order = ranking_.sort();
            const T unscale = 1 / waiting_.scales[lane];
            for (Index i = 0; i < n_; ++i) {
                waiting_.results[lane].values[i] = ranking_.key(order[i]) * unscale;
                sources_[lane * n_ + i] = int(order[i] * band * lanes<T> + lane);
            }
        }
        for (Index row = 0; row < n_; ++row) {
            const T* from = reinterpret_cast<T*>(vector_row(row));
            for (Index lane = 0; lane < waiting_.count; ++lane) {
                T* to = waiting_.results[lane].vectors + row * n_;
                const int* source = &sources_[lane * n_];
                for (Index i = 0; i < n_; ++i) to[i] = from[source[i]];
            }
        }
    }

    Index n_;
    Householder<T> reduction_;
    LockStepQr<T, 1, false> qr_;
    Buffer<V> vectors_, scratch_;
    Index recorded_ = 0;
    std::array<Index, sweeps_at_once> lengths_;
    Ranking<T> ranking_;
    std::vector<int> sources_;
    Occupants<T, lanes<T>> waiting_;
};

}  // namespace corrfast
