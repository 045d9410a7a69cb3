dioid_add_test(test_bench .)
target_link_libraries(test_bench PRIVATE dioid_bench)
