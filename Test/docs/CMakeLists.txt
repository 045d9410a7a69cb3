if(NOT DIOID_SANITIZE)
    add_test(NAME test_docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${CMAKE_C_COMPILER}
                                    $<TARGET_FILE:dioid_algorithms_shared> $<TARGET_FILE:dioid>)
    set_tests_properties(test_docs PROPERTIES TIMEOUT 900)
endif()
add_test(NAME test_reference COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_reference ${CMAKE_C_COMPILER}
                                     ${PROJECT_BINARY_DIR}/Doc/reference.md)
