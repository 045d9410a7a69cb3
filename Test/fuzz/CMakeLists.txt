# The targets are always compiled. They become programs in a build with clang and
# DIOID_SANITIZE=fuzzer-no-link,address,undefined, which ./run makes.
add_library(fuzz_harness OBJECT harness.c)
target_include_directories(fuzz_harness PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/Source)

foreach(target fuzz_blob fuzz_definition fuzz_file fuzz_import)
    if(DIOID_SANITIZE MATCHES fuzzer)
        add_executable(${target} ${target}.c)
        target_link_libraries(${target} PRIVATE dioid_objects)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${target} OBJECT ${target}.c)
    endif()
    target_link_libraries(${target} PRIVATE fuzz_harness)
endforeach()
