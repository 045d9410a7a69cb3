if(NOT TARGET dioid_mpi OR NOT MPIEXEC_EXECUTABLE)
    return()
endif()

# The driver and the fixtures again, for a runner that works under mpirun. They are analysed where
# they belong.
file(GLOB shared CONFIGURE_DEPENDS ../model/*.c ../driver/*.c ../support/*.c)
list(FILTER shared EXCLUDE REGEX "/(test_driver|trial|device_memory|stack)\\.c$")
add_library(spread_support STATIC ${shared})
target_include_directories(spread_support PUBLIC runner .. ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(spread_support PRIVATE TEST_DATA_FOLDER="${PROJECT_SOURCE_DIR}/Test/data")
target_compile_options(spread_support PRIVATE -O1)
set_target_properties(spread_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB sources CONFIGURE_DEPENDS *.c runner/*.c)
add_executable(test_spread ${sources})
target_link_libraries(test_spread PRIVATE spread_support dioid_algorithms dioid_spread_objects dioid_objects
                                          $<TARGET_NAME_IF_EXISTS:dioid_stand_in>)

# The ranks need no network. Open MPI must be allowed more ranks than cores, and root.
set(settings OMP_WAIT_POLICY=passive UCX_TLS=self,sm OMPI_MCA_rmaps_base_oversubscribe=1
             PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_ALLOW_RUN_AS_ROOT=1
             OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)
function(add_spread_test name ranks pattern)
    add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                                  $<TARGET_FILE:test_spread> ${pattern})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${settings};${ARGN}")
endfunction()

foreach(ranks 1 2 3 5)
    add_spread_test(test_spread_on_${ranks} ${ranks} *)
endforeach()
if(TARGET dioid_cuda) # after a test whose kernels it finds in the cache
    add_spread_test(test_spread_on_stand_in 2 gpus/* DIOID_STAND_IN=1 DIOID_KERNELS=general)
    add_spread_test(test_spread_alone_on_stand_in 1 gpus/*alone DIOID_STAND_IN=1 DIOID_KERNELS=general)
    set_tests_properties(test_spread_on_stand_in test_spread_alone_on_stand_in PROPERTIES
                         DEPENDS test_driver_on_stand_in)
endif()
find_program(DIOID_GNU_TIME time)
if(DIOID_GNU_TIME AND NOT DIOID_SANITIZE)
    add_test(NAME test_spread_command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_command
        ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${MPI_C_COMPILER} ${MPIEXEC_EXECUTABLE})
    set_tests_properties(test_spread_command PROPERTIES TIMEOUT 900 ENVIRONMENT "${settings}")
endif()
