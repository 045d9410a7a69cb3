if(DIOID_CUDA)
    find_package(CUDAToolkit 12.0)
endif()
if(NOT DIOID_CUDA OR NOT CUDAToolkit_FOUND OR NOT CUDAToolkit_NVCC_EXECUTABLE)
    message(STATUS "Dioid: building without the CUDA back end")
    target_sources(dioid_objects PRIVATE absent.c)
    return()
endif()
message(STATUS "Dioid: building the CUDA back end with CUDA ${CUDAToolkit_VERSION}")
set(DIOID_TOOLKIT_MAJOR ${CUDAToolkit_VERSION_MAJOR} PARENT_SCOPE)
if(DEFINED ENV{DIOID_GENERAL_KERNELS})
    set(DIOID_GENERAL_KERNELS $ENV{DIOID_GENERAL_KERNELS} CACHE BOOL "")
endif()
option(DIOID_GENERAL_KERNELS "Compile the general GPU kernels; without them a GPU needs NVRTC" ON)

# Code for 8.0 also runs on 8.6 and 8.9, and the driver compiles the PTX for any later chip.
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
    list(APPEND numbered ${CMAKE_MATCH_1})
    if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
        list(APPEND targets -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
        list(APPEND chips ${CMAKE_MATCH_1})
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

# Dioid's own kernels use nothing of a later chip, so one PTX serves every architecture, and nvcc's
# slower half runs once.
list(LENGTH CMAKE_CUDA_ARCHITECTURES architecture_count)
list(FILTER numbered INCLUDE REGEX "^[0-9]+$")
list(FILTER chips INCLUDE REGEX "^[0-9]+$")
list(LENGTH numbered numbered_count)
if(numbered_count EQUAL architecture_count)
    list(SORT numbered COMPARE NATURAL)
    list(GET numbered 0 oldest)
    list(TRANSFORM chips PREPEND sm_ OUTPUT_VARIABLE codes)
    list(APPEND codes compute_${oldest})
    list(JOIN codes "," codes)
    set(targets -arch=compute_${oldest} -code=${codes})
endif()
# A general kernel chooses among hundreds of operators for each entry.
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.4)
    list(APPEND targets --jump-table-density=0)
endif()

file(GLOB kernels CONFIGURE_DEPENDS */*.cu)
list(FILTER kernels EXCLUDE REGEX "/cub\\.cu$")
file(GLOB headers CONFIGURE_DEPENDS */*.cuh */*arguments.h)
foreach(header algebra/codes.h algebra/formulas.h algebra/tables.h toolbox/edges.h matrix/format.h
               matrix/fused_kinds.h)
    list(APPEND headers ${PROJECT_SOURCE_DIR}/Source/${header})
endforeach()

# Compiles one form of a kernel file, and adds it to `fatbins`.
function(prebuild path form)
    get_filename_component(name ${path} NAME_WE)
    set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/${name}.${form}.fatbin)
    add_custom_command(OUTPUT ${fatbin}
        COMMAND ${CMAKE_CUDA_COMPILER_LAUNCHER} ${CUDAToolkit_NVCC_EXECUTABLE}
                -std=c++17 -w -fatbin -Xfatbin=-compress-all ${targets}
                -I${CMAKE_CURRENT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/Source -DDIO_GENERAL=${form}
                ${ARGN} -MD -MF ${fatbin}.d ${path} -o ${fatbin}
        DEPENDS ${path} DEPFILE ${fatbin}.d
        COMMENT "Building the kernels of ${name}.cu in form ${form}" VERBATIM)
    set(fatbins ${fatbins} ${fatbin} PARENT_SCOPE)
endfunction()

# Each file that untyped.cu does not include has the two forms of common/general_arguments.h.
# These do so little else for each value that they also have typed forms.
set(typed_pull_tiles 3 4 5 6 7 8 9 10)
set(typed_dense_product 3 4)
set(typed_product_merge 3 4)
set(untyped ${CMAKE_CURRENT_SOURCE_DIR}/common/untyped.cu)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${untyped})
file(READ ${untyped} untyped_text)
prebuild(${untyped} 0)
set(prebuilt untyped.0)
foreach(path IN LISTS kernels)
    get_filename_component(name ${path} NAME_WE)
    if(path STREQUAL untyped OR untyped_text MATCHES "/${name}\\.cu\"")
        continue()
    endif()
    foreach(form 1 2 ${typed_${name}})
        list(APPEND prebuilt ${name}.${form})
        if(DIOID_GENERAL_KERNELS)
            prebuild(${path} ${form} -include common/general.cuh)
        endif()
    endforeach()
endforeach()
include(embed.cmake)
dioid_embed_kernels(TEXTS ${kernels} ${headers} PREBUILT ${prebuilt} FATBINS ${fatbins}
                    ARCHITECTURES ${chips})

# The CUDA runtime is linked statically, and the driver and NVRTC are opened on demand, so the
# library loads where none of them is installed.
add_library(dioid_cuda STATIC cub.o)
set_target_properties(dioid_cuda PROPERTIES LINKER_LANGUAGE C)
if(SKBUILD)
    # The kernels are most of a library's size, so the three in a Python wheel share one copy.
    add_library(dioid_kernels SHARED ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.c)
    target_include_directories(dioid_kernels PRIVATE .)
    target_link_libraries(dioid_cuda PUBLIC dioid_kernels)
    install(TARGETS dioid_kernels LIBRARY DESTINATION lib/dioid COMPONENT python)
else()
    target_sources(dioid_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.c)
endif()
target_include_directories(dioid_cuda PUBLIC .)
# So is the little of libstdc++ that CUB needs, or ours would stand in the way of a newer one.
target_link_libraries(dioid_cuda PUBLIC CUDA::cudart_static -l:libstdc++.a)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/absent.c)
target_sources(dioid_objects PRIVATE ${sources})
target_link_libraries(dioid_objects PUBLIC dioid_cuda)
set_source_files_properties(runtime/compiler.c TARGET_DIRECTORY dioid_objects
    PROPERTIES COMPILE_DEFINITIONS "DIO_TOOLKIT_LIBRARIES=\"${CUDAToolkit_LIBRARY_DIR}\"")
