cmake_minimum_required(VERSION 3.18)
project(corrfast LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

include_directories(cpp)
include_directories(SYSTEM cpp/third_party/eigen cpp/third_party/xsimd)
add_compile_definitions(EIGEN_DONT_PARALLELIZE)
# -fno-math-errno lets square roots vectorise. Without contraction a product is fused only where the
# source says fma, so ties break alike on every processor. -fopenmp-simd links no runtime.
add_compile_options(-Wall -Wextra -Wno-psabi -fno-math-errno -ffp-contract=off -fopenmp-simd)

file(GLOB kernel_sources CONFIGURE_DEPENDS cpp/*/*.cpp)
list(FILTER kernel_sources EXCLUDE REGEX "/cpp/bindings/")
file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
list(FILTER binding_sources EXCLUDE REGEX "/module.cpp$")

# The bindings hold no SIMD code, so one build serves every module.
add_library(bindings OBJECT ${binding_sources})
target_link_libraries(bindings PRIVATE pybind11::module)
target_compile_options(bindings PRIVATE $<$<CONFIG:Release>:-O1>)

# One module per instruction set: in a shared one the linker would merge their templates.
set(CORRFAST_ISAS "baseline;avx2;avx512" CACHE STRING "The modules to build, where the processor allows")
function(add_kernel_module isa)
  if(NOT isa IN_LIST CORRFAST_ISAS)
    return()
  endif()
  pybind11_add_module(${isa} NO_EXTRAS cpp/bindings/module.cpp ${kernel_sources})
  target_compile_definitions(${isa} PRIVATE CORRFAST_MODULE=${isa})
  target_compile_options(${isa} PRIVATE ${ARGN})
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
