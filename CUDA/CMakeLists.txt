if(DIOID_CUDA)
    find_package(CUDAToolkit 12.0)
endif()
if(NOT DIOID_CUDA OR NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
    message(STATUS "Dioid: building without the CUDA back end")
    target_sources(dioid_objects PRIVATE absent.c)
    return()
endif()
message(STATUS "Dioid: building the CUDA back end with CUDA ${CUDAToolkit_VERSION}")

# Only CUB and the untyped kernels need a list: the others are compiled at run time. Code for 8.0
# also runs on 8.6 and 8.9, and the driver compiles that for 9.0 for any later chip.
if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES $ENV{CUDAARCHS})
endif()
if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    if(NOT architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
        list(APPEND targets -arch=${architecture})
        continue()
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
        list(APPEND targets -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-real")
        list(APPEND targets -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
    endif()
endforeach()

# Calling nvcc by hand spares every project that includes Dioid from enabling the
# CUDA language.
add_custom_command(OUTPUT cub.o
    COMMAND ${CMAKE_CUDA_COMPILER_LAUNCHER} ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -O3 -DNDEBUG
            ${targets} -Xcompiler=-fPIC,-fvisibility=hidden
            -c ${CMAKE_CURRENT_SOURCE_DIR}/primitives/cub.cu -o cub.o
    DEPENDS primitives/cub.cu primitives/cub.h
    COMMENT "Building CUB's scan and sorts" VERBATIM)

file(GLOB kernels CONFIGURE_DEPENDS */*.cu */*.cuh ../Source/matrix/edges.h)
list(FILTER kernels EXCLUDE REGEX "/cub\\.cu$")
add_custom_command(OUTPUT untyped.fatbin
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -w -fatbin -Xfatbin=-compress-all ${targets}
            -I${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/common/untyped.cu -o untyped.fatbin
    DEPENDS ${kernels}
    COMMENT "Building the untyped kernels" VERBATIM)
add_custom_command(OUTPUT kernel_files.c
    COMMAND ${CMAKE_COMMAND} "-DFILES=${kernels}" -DFATBIN=untyped.fatbin -DOUTPUT=kernel_files.c
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${kernels} untyped.fatbin embed.cmake
    COMMENT "Embedding the kernels" VERBATIM)

# The CUDA runtime is linked statically, and the driver and NVRTC are opened on demand, so the
# library loads where none of them is installed.
add_library(dioid_cuda STATIC cub.o kernel_files.c)
target_include_directories(dioid_cuda PUBLIC .)
# So is the little of libstdc++ that CUB needs, or ours would stand in the way of a newer one.
target_link_libraries(dioid_cuda PUBLIC CUDA::cudart_static -l:libstdc++.a)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
target_sources(dioid_objects PRIVATE ${sources})
target_link_libraries(dioid_objects PUBLIC dioid_cuda)
set_source_files_properties(runtime/compiler.c TARGET_DIRECTORY dioid_objects
    PROPERTIES COMPILE_DEFINITIONS "DIO_TOOLKIT_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\"")
