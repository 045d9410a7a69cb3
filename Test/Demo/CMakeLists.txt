dioid_add_test(test_Demo .)
target_link_libraries(test_Demo PRIVATE dioid_algorithms)
