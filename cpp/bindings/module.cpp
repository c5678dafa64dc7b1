#include <pybind11/pybind11.h>

#include <xsimd/xsimd.hpp>

#include "bindings/common.hpp"

namespace py = pybind11;

PYBIND11_MODULE(CORRFAST_MODULE, module) {
    module.def("runnable_isas", [] {
        // xsimd also asks whether the operating system saves the wider registers.
        const auto cpu = xsimd::available_architectures();
        py::list names;
        names.append("baseline");
        if (cpu.fma3_avx2) names.append("avx2");
        if (cpu.fma3_avx2 && cpu.avx512bw && cpu.avx512dq && cpu.avx512cd) names.append("avx512");
        return names;
    });
    corrfast::bindings::bind_all(module);
}
