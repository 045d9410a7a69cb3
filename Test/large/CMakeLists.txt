dioid_add_test(test_large .)
target_link_libraries(test_large PRIVATE dioid_bench)
# One of these tests takes most of a GPU's memory.
set_property(TEST test_large PROPERTY RUN_SERIAL ON)
set_property(TEST test_large APPEND PROPERTY ENVIRONMENT CRITERION_JOBS=1)
dioid_test_on_stand_in(test_large)
