add_test(NAME test_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:dioid>
                                   $<TARGET_FILE:dioid_drop_in> $<TARGET_FILE:dioid_drop_in_10>)
