# What the stand-in compiles is cached, under a digest of the files that decide how.
set(recipe stand_in/cuda_on_host.hpp stand_in/machine.h stand_in/compiler.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe})
foreach(file IN LISTS recipe)
    file(MD5 ${CMAKE_CURRENT_SOURCE_DIR}/${file} part)
    string(MD5 digest "${digest}${part}")
endforeach()
find_program(DIOID_STAND_IN_COMPILER g++ REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS stand_in/*.c)
add_library(stand_in_objects OBJECT ${sources})
target_link_libraries(stand_in_objects PRIVATE dioid_objects)
set_source_files_properties(stand_in/compiler.c PROPERTIES COMPILE_DEFINITIONS
    "STAND_IN_COMPILER=\"${DIOID_STAND_IN_COMPILER}\";STAND_IN_DIGEST=\"${digest}\";STAND_IN_HEADER=\"${CMAKE_CURRENT_SOURCE_DIR}/stand_in/cuda_on_host.hpp\"")
# Fibers change stacks behind the back of a sanitizer or a shadow stack.
set_source_files_properties(stand_in/scheduler.c PROPERTIES
    COMPILE_OPTIONS "-fno-sanitize=all;-fcf-protection=none")

add_library(dioid_stand_in INTERFACE)
target_sources(dioid_stand_in INTERFACE $<TARGET_OBJECTS:stand_in_objects>)

file(GLOB tests CONFIGURE_DEPENDS *.c)
add_executable(test_CUDA ${tests})
dioid_register_test(test_CUDA)

# Those ran general kernels. These suites reach the methods that small random cases do not.
dioid_test_special_kernels(test_CUDA
    "CRITERION_TEST_PATTERN=@(gather|products|tuples|update|vector_products)/*")

set(environment ${CMAKE_CURRENT_BINARY_DIR}/environment)
add_library(old_nvrtc MODULE old_nvrtc/nvrtc.c)
set_target_properties(old_nvrtc PROPERTIES OUTPUT_NAME nvrtc C_VISIBILITY_PRESET default
    SUFFIX .so.${DIOID_TOOLKIT_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${environment}/lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib)
add_dependencies(test_CUDA old_nvrtc)
set_source_files_properties(test_nvrtc.c PROPERTIES
    COMPILE_DEFINITIONS OLD_NVRTC_ENVIRONMENT="${environment}")
