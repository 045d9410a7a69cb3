add_executable(test_resilience test_host_program.c test_memory.c test_threads.c workers.c)
target_compile_definitions(test_resilience PRIVATE DIOID_LIBRARY="$<TARGET_FILE:dioid>")
add_dependencies(test_resilience dioid)
dioid_register_test(test_resilience)

add_executable(races races.c workers.c)
target_link_libraries(races PRIVATE dioid_objects)
