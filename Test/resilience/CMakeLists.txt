add_executable(test_resilience test_memory.c test_threads.c workers.c)
dioid_register_test(test_resilience)

add_executable(races races.c workers.c)
target_link_libraries(races PRIVATE dioid_objects)
