dioid_add_test(test_cost . ${PROJECT_SOURCE_DIR}/Demo/bench/small_steps/scenarios.c)
target_include_directories(test_cost PRIVATE ${PROJECT_SOURCE_DIR}/Demo/bench)
dioid_test_on_stand_in(test_cost "CRITERION_TEST_PATTERN=bus/*")

if(TARGET small_steps AND DEFINED ENV{SUITESPARSE_ROOT})
    add_test(NAME test_small_step_answers COMMAND
             ${PROJECT_SOURCE_DIR}/Demo/bench/small_steps/compare ${PROJECT_BINARY_DIR} 8000 3)
    set_tests_properties(test_small_step_answers PROPERTIES
        ENVIRONMENT "SUITESPARSE_ROOT=$ENV{SUITESPARSE_ROOT};OMP_WAIT_POLICY=passive")
endif()
