pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(test_support PUBLIC PkgConfig::CRITERION m)
set_source_files_properties(support/data.c PROPERTIES
    COMPILE_DEFINITIONS TEST_DATA_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/data")

# Asserts what matrix/backend.h promises around each kernel, which the linker routes through it.
add_library(test_contracts OBJECT support/contracts/kernels.c support/contracts/storage.c)
target_include_directories(test_contracts PRIVATE .)
target_link_libraries(test_contracts PRIVATE dioid_objects)
file(STRINGS support/contracts/kernels.c wrapped REGEX "^WRAP\\(")
list(TRANSFORM wrapped REPLACE "^WRAP\\(([a-z_]+),.*" "LINKER:--wrap=dio_cpu_\\1,--wrap=dio_gpu_\\1")
target_link_options(test_contracts INTERFACE ${wrapped})

# Gives a program the library's objects, so that its tests can call internal functions, and the
# stand-in device, which stays off unless DIOID_STAND_IN is set. Then hands it to CTest.
function(dioid_register_test name)
    target_link_libraries(${name} PRIVATE
        test_support test_contracts dioid_objects $<TARGET_NAME_IF_EXISTS:dioid_stand_in>)
    add_test(NAME ${name} COMMAND ${name} --verbose) # which also names each skipped test
    # Criterion runs a process per core, and threads that spin while they wait would starve it.
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

# Runs a program again with the stand-in as its GPU, given these further NAME=VALUE settings.
function(dioid_test_on_stand_in name)
    if(TARGET dioid_cuda)
        add_test(NAME ${name}_on_stand_in COMMAND ${name} --verbose)
        set_tests_properties(${name}_on_stand_in PROPERTIES TIMEOUT 1800
            ENVIRONMENT "OMP_WAIT_POLICY=passive;DIOID_STAND_IN=nvrtc;${ARGN}")
    endif()
endfunction()

# Runs a program again with special GPU kernels in place of general ones, given these settings.
function(dioid_test_special_kernels name)
    if(TARGET dioid_cuda)
        add_test(NAME ${name}_special_kernels COMMAND ${name} --verbose)
        set_tests_properties(${name}_special_kernels PROPERTIES TIMEOUT 1800
            ENVIRONMENT "OMP_WAIT_POLICY=passive;DIOID_KERNELS=special;${ARGN}")
    endif()
endfunction()

# A Criterion program made of every C file in a folder, and any further sources named.
function(dioid_add_test name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(${name} ${sources} ${ARGN})
    dioid_register_test(${name})
endfunction()

# Each folder of tests is one program, test_FOLDER, unless it has build rules of its own.
file(GLOB markers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */CMakeLists.txt)
list(TRANSFORM markers REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
if(NOT TARGET dioid_cuda)
    list(REMOVE_ITEM folders CUDA)
endif()
foreach(folder ${folders})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    else()
        dioid_add_test(test_${folder} ${folder})
    endif()
endforeach()
