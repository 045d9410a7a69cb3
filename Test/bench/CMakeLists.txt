dioid_add_test(test_bench .)
target_link_libraries(test_bench PRIVATE dioid_bench)
target_compile_definitions(test_bench PRIVATE DROP_IN="$<TARGET_FILE:dioid_drop_in>")

if(TARGET small_calls AND DEFINED ENV{SUITESPARSE_ROOT})
    add_test(NAME test_small_call_answers
             COMMAND ${PROJECT_SOURCE_DIR}/Demo/bench/small_calls/compare ${PROJECT_BINARY_DIR})
    set_tests_properties(test_small_call_answers PROPERTIES
                         ENVIRONMENT SUITESPARSE_ROOT=$ENV{SUITESPARSE_ROOT})
endif()
