dioid_add_test(test_Demo .)
target_link_libraries(test_Demo PRIVATE dioid_algorithms)
target_compile_definitions(test_Demo PRIVATE COMMAND_FOLDER="$<TARGET_FILE_DIR:dioid_command>")
add_dependencies(test_Demo dioid_command)
