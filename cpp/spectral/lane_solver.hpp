#pragma once

#include <bit>

#include "runtime/ranking.hpp"
#include "spectral/eigensolver.hpp"
#include "spectral/rotated_basis.hpp"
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
public:
    explicit LaneVectorSolver(Index n)
        : n_(n), reduction_(n), qr_(n), basis_(n), ranking_(n), sources_(lanes<T> * n) {}

    void submit(const Square<T>& matrix, T magnitude, const Spectrum<T>& results) override {
        waiting_.add(reduction_, matrix, magnitude, results);
        if (waiting_.count == lanes<T>) finish();
    }

    void finish() override {
        if (waiting_.count == 0) return;
        {
            [[maybe_unused]] const FlushDenormals flush;
            reduction_.reduce(waiting_.count, qr_.diagonal(0), qr_.off_diagonal(0), 1);
            basis_.start_from(reduction_);
            waiting_.check_converged(qr_.iterate(waiting_.count, [&](Index last) {
                basis_.add_sweep(last, [&](auto rotate) { qr_.sweep_rotations(last, rotate); });
            }));
            basis_.catch_up();
        }
        write_sorted();
        waiting_.count = 0;
    }

private:
    void write_sorted() {
        for (Index lane = 0; lane < waiting_.count; ++lane) {
            for (Index i = 0; i < n_; ++i) ranking_.key(i) = qr_.value(lane, i);
            const auto& order = ranking_.sort();
            const T unscale = 1 / waiting_.scales[lane];
            for (Index i = 0; i < n_; ++i) {
                waiting_.results[lane].values[i] = ranking_.key(order[i]) * unscale;
                sources_[lane * n_ + i] = int(order[i] * RotatedBasis<T>::band * lanes<T> + lane);
            }
        }
        for (Index row = 0; row < n_; ++row) {
            const T* from = reinterpret_cast<T*>(basis_.row(row));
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
    RotatedBasis<T> basis_;
    Ranking<T> ranking_;
    std::vector<int> sources_;
    Occupants<T, lanes<T>> waiting_;
};

}  // namespace corrfast
