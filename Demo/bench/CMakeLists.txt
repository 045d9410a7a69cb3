file(GLOB sources CONFIGURE_DEPENDS *.c programs/*.c)
add_library(dioid_bench STATIC ${sources})
target_link_libraries(dioid_bench PUBLIC dioid_algorithms OpenMP::OpenMP_C m ${CMAKE_DL_LIBS})
if(SKBUILD) # a Python wheel holds no peers
    return()
endif()

# Peers are modules in lib/dioid, loaded at run time, so the command runs without any of them.
function(add_peer_module name)
    add_library(${name} MODULE ${ARGN})
    target_include_directories(${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                          LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dioid)
    add_dependencies(dioid_bench ${name})
    install(TARGETS ${name} DESTINATION lib/dioid)
endfunction()

# The drop-in library only lends its name here: entrants.c puts SuiteSparse in its place. A
# sanitizer cannot follow a library that is loaded that way.
if(NOT DIOID_SANITIZE)
    add_library(peer_algorithms STATIC ${DEMO_ALGORITHM_SOURCES})
    target_include_directories(peer_algorithms PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(peer_algorithms INTERFACE FOR_PEER)
    target_link_libraries(peer_algorithms PUBLIC m)

    # Another build of Dioid may be loaded beside SuiteSparse, so its module asks for another name.
    file(CONFIGURE OUTPUT empty.c CONTENT "typedef int nothing;\n")
    add_library(bench_any_dioid SHARED EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
    set_target_properties(bench_any_dioid PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

    function(add_jobs_module name algorithms library)
        add_peer_module(${name} graphblas_jobs.c database.c library.c)
        target_compile_definitions(${name} PRIVATE FOR_MODULE)
        target_link_libraries(${name} PRIVATE ${algorithms} ${library} OpenMP::OpenMP_C)
        target_link_options(${name} PRIVATE LINKER:--disable-new-dtags,--no-as-needed,--exclude-libs,ALL)
        set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
    endfunction()
    add_jobs_module(bench_graphblas peer_algorithms dioid_drop_in)
    add_jobs_module(bench_base dioid_algorithms bench_any_dioid)

    # A client has no search path of its own: programs.c chooses its library.
    file(GLOB client_sources CONFIGURE_DEPENDS client/*.c)
    function(add_client name algorithms)
        add_executable(${name} ${client_sources} library.c)
        target_link_libraries(${name} PRIVATE ${algorithms} dioid_drop_in OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
        set_target_properties(${name} PROPERTIES SKIP_BUILD_RPATH ON
                              RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dioid)
        add_dependencies(dioid_bench ${name})
        install(TARGETS ${name} DESTINATION lib/dioid)
    endfunction()
    add_client(bench_client dioid_algorithms)
    add_client(bench_peer_client peer_algorithms)
    configure_file(client/igraph_client.py ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dioid/igraph_client.py COPYONLY)
    install(PROGRAMS client/igraph_client.py DESTINATION lib/dioid)

    add_executable(small_calls small_calls/small_calls.c)
    target_include_directories(small_calls PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(small_calls PRIVATE dioid_drop_in m)
    add_executable(small_steps small_steps/small_steps.c small_steps/scenarios.c)
    target_include_directories(small_steps PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(small_steps PRIVATE dioid_drop_in m)
    set_target_properties(small_calls small_steps PROPERTIES SKIP_BUILD_RPATH ON)
endif()

if(TARGET dioid_cuda)
    find_package(CUDAToolkit 12.4 QUIET)
endif()
if(TARGET dioid_cuda AND CUDAToolkit_FOUND AND TARGET CUDA::cusparse)
    get_directory_property(targets DIRECTORY ${PROJECT_SOURCE_DIR}/CUDA DEFINITION targets)
    file(GLOB cusparse_files CONFIGURE_DEPENDS cusparse/*)
    add_custom_command(OUTPUT cusparse_jobs.o
        COMMAND ${CMAKE_CUDA_COMPILER_LAUNCHER} ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -O3 -DNDEBUG
                ${targets} -Xcompiler=-fPIC,-fvisibility=hidden -I${CMAKE_CURRENT_SOURCE_DIR}/..
                -c ${CMAKE_CURRENT_SOURCE_DIR}/cusparse/jobs.cu -o cusparse_jobs.o
        DEPENDS ${cusparse_files} contest.h edges.h
        COMMENT "Building the benchmark's cuSPARSE and CUB jobs" VERBATIM)
    add_peer_module(bench_cuda cusparse_jobs.o)
    target_link_libraries(bench_cuda PRIVATE CUDA::cusparse CUDA::cudart_static stdc++)
    target_link_options(bench_cuda PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
    set_target_properties(bench_cuda PROPERTIES LINKER_LANGUAGE C INSTALL_RPATH_USE_LINK_PATH ON)
endif()
