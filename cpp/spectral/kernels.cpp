#include "spectral/kernels.hpp"

#include "runtime/loader.hpp"
#include "runtime/parallel.hpp"
#include "spectral/deferred.hpp"
#include "spectral/perron.hpp"

namespace corrfast {

void eigh(const Batch& batch, const Execution& execution, Reals all_values, void* all_vectors) {
    with_type(all_values, [&]<class T>(T* values) {
        const Index n = batch.n;
        T* vectors = static_cast<T*>(all_vectors);
        const Job job = vectors ? Job::values_and_vectors : Job::values;
        const Index group = eigensolver_group<T>(n, batch.count, job);
        parallel_ranges(execution, batch.count, grain_for(n, group), [&] {
            return [&, loader = Loader<T>(batch, {}, std::min(group, lanes<T>)),
                    solver = make_eigensolver<T>(n, batch.count, job)](Index begin,
                                                                       Index end) mutable {
                for (Index i = begin; i < end; ++i) {
                    const Square<T>& matrix = loader.load(i);
                    solver->submit(matrix, loader.magnitude(),
                                   {i, values + i * n, vectors ? vectors + i * n * n : nullptr});
                }
                solver->finish();
            };
        });
    });
}

void perron(const Batch& batch, const Execution& execution, Reals all_values, void* all_vectors) {
    with_type(all_values, [&]<class T>(T* values) {
        const Index n = batch.n;
        T* vectors = static_cast<T*>(all_vectors);
        const auto receive = [&](const Spectrum<T>& spectrum) {
            values[spectrum.index] = spectrum.values[n - 1];
            copy_perron_vector(spectrum, n, vectors + spectrum.index * n);
        };
        const Index group = eigensolver_group<T>(n, batch.count, Job::values_and_vectors);
        parallel_ranges(execution, batch.count, grain_for(n, group), [&] {
            return [&, loader = Loader<T>(batch), iteration = PerronIteration<T>(n),
                    fallback = DeferredDecompositions<T>(batch, receive)](Index begin,
                                                                          Index end) mutable {
                for (Index i = begin; i < end; ++i) {
                    const Square<T>& matrix = loader.load(i);
                    if (const auto value =
                            iteration.run(matrix, loader.magnitude(), vectors + i * n)) {
                        values[i] = *value;
                    } else {
                        fallback.submit(i, matrix, loader.magnitude());
                    }
                }
                fallback.finish();
            };
        });
    });
}

}  // namespace corrfast
