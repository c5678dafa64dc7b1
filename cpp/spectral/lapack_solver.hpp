#pragma once

#include <Eigen/Cholesky>
#include <algorithm>

#include "spectral/eigensolver.hpp"

namespace corrfast {

// One matrix at a time: for those too few to fill the lanes, or too large to share the cache.
template <class T>
class LapackSolver final : public Eigensolver<T> {
public:
    using Driver = void(const char* job, const char* triangle, const int* n, T* matrix,
                        const int* stride, T* values, T* work, const int* work_size, int* indices,
                        const int* index_count, int* info);

    LapackSolver(Index n, Job job, void* driver)
        : n_(int(n)), job_(job), driver_(reinterpret_cast<Driver*>(driver)), matrix_(n, n) {
        T work_size = 0;
        int index_count = 0;
        call(nullptr, &work_size, -1, &index_count, -1);
        work_.resize(Index(work_size * (1 + 2 * epsilon<T>)) + 1);  // a float may round it down
        indices_.resize(index_count);
    }

    void submit(const Square<T>& matrix, T, const Spectrum<T>& results) override {
        const Eigen::Map<const RowMajor, 0, Eigen::OuterStride<>> source(matrix[0], n_, n_,
                                                                         matrix.stride());
        if (job_ == Job::values_and_solve) {
            matrix_ = source;
            Eigen::Map<Column>(results.solution, n_) =
                Eigen::LLT<Eigen::Ref<Dense>>(matrix_).solve(Column::Ones(n_));
        }
        matrix_ = source;
        if (call(results.values, work_.data(), int(work_.size()), indices_.data(),
                 int(indices_.size())) != 0) {
            throw BadMatrix{results.index, Status::not_converged};
        }
        if (job_ == Job::values_and_vectors)
            Eigen::Map<RowMajor>(results.vectors, n_, n_) = matrix_;
    }

    void finish() override {}

private:
    using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
    using RowMajor = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    using Column = Eigen::Matrix<T, Eigen::Dynamic, 1>;

    int call(T* values, T* work, int work_size, int* indices, int index_count) {
        int info = 0;
        driver_(job_ == Job::values_and_vectors ? "V" : "N", "L", &n_, matrix_.data(), &n_, values,
                work, &work_size, indices, &index_count, &info);
        return info;
    }

    int n_;
    Job job_;
    Driver* driver_;
    Dense matrix_;
    Buffer<T> work_;
    std::vector<int> indices_;
};

}  // namespace corrfast
