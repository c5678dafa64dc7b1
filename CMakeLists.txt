cmake_minimum_required(VERSION 3.18)
project(corrfast LANGUAGES CXX)

if(MSVC)
  message(FATAL_ERROR "corrfast needs GCC or Clang. On Windows, put the g++ of MinGW-w64 on PATH.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Python 3.14 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

include_directories(cpp)
include_directories(SYSTEM cpp/third_party/eigen cpp/third_party/xsimd)
add_compile_definitions(EIGEN_DONT_PARALLELIZE)
# -fno-math-errno lets square roots vectorise. Without contraction a product is fused only where the
# source says fma, so ties break alike on every processor. -fopenmp-simd links no runtime.
add_compile_options(-Wall -Wextra -Wno-psabi -fno-math-errno -ffp-contract=off -fopenmp-simd)

if(MINGW)
  # Python's headers define this only for Microsoft's compiler.
  add_compile_definitions(MS_WIN64=)
  # Python does not look along PATH for the compiler's DLLs.
  add_link_options(-static)
  # GCC spills AVX registers with aligned moves, but on Windows aligns the stack to only 16 bytes.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()

set(CORRFAST_ISAS "baseline;avx2;avx512" CACHE STRING
  "The modules to build; native is the best one that this processor runs")
if(CORRFAST_ISAS STREQUAL "native")
  include(CheckCXXSourceRuns)
  check_cxx_source_runs([[int main() {
    return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")); }]] RUNS_AVX2)
  check_cxx_source_runs([[int main() {
    return !(__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq")); }]] RUNS_AVX512)
  if(RUNS_AVX512)
    set(CORRFAST_ISAS avx512)
  elseif(RUNS_AVX2)
    set(CORRFAST_ISAS avx2)
  else()
    set(CORRFAST_ISAS baseline)
  endif()
endif()

file(GLOB kernel_sources CONFIGURE_DEPENDS cpp/*/*.cpp)
list(FILTER kernel_sources EXCLUDE REGEX "/cpp/bindings/")
file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/module.cpp$")

# The bindings hold no SIMD code, so one build serves every module. They are compiled as one file,
# since most of their time goes to pybind11's templates.
add_library(bindings OBJECT ${binding_sources})
set_target_properties(bindings PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(bindings PRIVATE pybind11::module)
target_compile_options(bindings PRIVATE $<$<CONFIG:Release>:-O1>)

# One module per instruction set: in a shared one the linker would merge their templates.
function(add_kernel_module isa)
  if(NOT isa IN_LIST CORRFAST_ISAS)
    return()
  endif()
  pybind11_add_module(${isa} NO_EXTRAS cpp/bindings/module.cpp ${kernel_sources})
  target_compile_definitions(${isa} PRIVATE CORRFAST_MODULE=${isa})
  target_compile_options(${isa} PRIVATE ${ARGN})
  # A launcher such as ccache cannot cache what uses a precompiled header, and some Windows
  # builds of GCC cannot load one.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_HOST_WIN32)
    target_precompile_headers(${isa} PRIVATE cpp/runtime/simd.hpp)
  endif()
  target_link_libraries(${isa} PRIVATE bindings Threads::Threads)
  install(TARGETS ${isa} DESTINATION corrfast/_native)
endfunction()

add_kernel_module(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernel_module(avx2 -march=x86-64-v3)
  # GCC 12 warns about its own AVX-512 header.
  add_kernel_module(avx512 -march=x86-64-v4 -mprefer-vector-width=512
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
