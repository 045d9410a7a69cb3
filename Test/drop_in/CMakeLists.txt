# A sanitized library cannot be loaded into a plain program.
if(NOT DIOID_SANITIZE)
    add_executable(opener opener.c)
    target_link_libraries(opener PRIVATE ${CMAKE_DL_LIBS})
    add_library(other_graphblas MODULE other_graphblas.c)
    add_test(NAME test_exec COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_exec
             $<TARGET_FILE:dioid_command> $<TARGET_FILE:opener> $<TARGET_FILE:other_graphblas>)
endif()

# Programs built for SuiteSparse alone, which must not notice that they run on the drop-in.
find_path(SUITESPARSE_HEADERS GraphBLAS.h HINTS ENV SUITESPARSE_ROOT
          PATH_SUFFIXES include/suitesparse include NO_DEFAULT_PATH)
find_file(SUITESPARSE_9 libgraphblas.so.9 HINTS ENV SUITESPARSE_ROOT PATH_SUFFIXES lib NO_DEFAULT_PATH)

if(SUITESPARSE_HEADERS AND SUITESPARSE_9)
    foreach(name client programs)
        add_executable(suitesparse_${name} ${name}.c)
        target_include_directories(suitesparse_${name} SYSTEM PRIVATE ${SUITESPARSE_HEADERS})
        target_link_libraries(suitesparse_${name} PRIVATE ${SUITESPARSE_9} ${CMAKE_DL_LIBS})
        target_link_options(suitesparse_${name} PRIVATE LINKER:--enable-new-dtags)
        add_dependencies(suitesparse_${name} dioid_drop_in)
    endforeach()
    add_test(NAME test_drop_in_programs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare_programs
             $<TARGET_FILE:suitesparse_programs> $<TARGET_FILE_DIR:dioid_drop_in>)
    add_test(NAME test_drop_in COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare
             $<TARGET_FILE:suitesparse_client> $<TARGET_FILE_DIR:dioid_drop_in>)
else()
    add_test(NAME test_drop_in
             COMMAND ${CMAKE_COMMAND} -E echo "skipped: no SuiteSparse 9 in SUITESPARSE_ROOT")
    set_tests_properties(test_drop_in PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()
