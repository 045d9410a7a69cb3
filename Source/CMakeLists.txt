pkg_check_modules(DIOID_CODECS REQUIRED IMPORTED_TARGET GLOBAL liblz4 libzstd zlib)

# The library is compiled once. Tests link these objects, and so reach internal functions.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/loader/audit.c)
list(FILTER sources EXCLUDE REGEX "/Source/spread/[^/]*$")
add_library(dioid_objects OBJECT ${sources})
target_include_directories(dioid_objects PUBLIC ${PROJECT_SOURCE_DIR}/include .)
# Integer operators wrap, and a product is never fused into a sum, so both sides agree.
target_compile_options(dioid_objects PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-fwrapv;-ffp-contract=off;-fno-math-errno;-fno-semantic-interposition>")
# Generic tuning clears structures with `rep stos`, whose start-up is a fifth of a small call. This
# chooses among baseline instructions only.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_C_FLAGS MATCHES "-m(arch|tune)=")
    target_compile_options(dioid_objects PRIVATE $<$<COMPILE_LANGUAGE:C>:-mtune=skylake>)
endif()
# Clients call from threads and fibers whose stacks have 64 KiB. Sanitizers make frames larger.
if(NOT DIOID_SANITIZE)
    target_compile_options(dioid_objects PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wframe-larger-than=16384>)
endif()
# Optimising every copy of these loops with a sanitizer's checks in them takes minutes.
if(DIOID_SANITIZE)
    set_source_files_properties(cpu/products/semiring/fused.c PROPERTIES COMPILE_OPTIONS -O0)
endif()
target_link_libraries(dioid_objects
    PUBLIC OpenMP::OpenMP_C Threads::Threads PkgConfig::DIOID_CODECS m ${CMAKE_DL_LIBS})

function(dioid_add_library name)
    set(exports ${PROJECT_SOURCE_DIR}/Source/exports.map)
    add_library(${name} SHARED ${ARGN})
    # With no objects of its own to pass on, an interface library lends only their dependencies.
    target_link_libraries(${name} PRIVATE dioid_dependencies)
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports}
                                        LINKER:-Bsymbolic-functions)
    set_target_properties(${name} PROPERTIES LINK_DEPENDS ${exports} LINKER_LANGUAGE C)
endfunction()
add_library(dioid_dependencies INTERFACE)
target_link_libraries(dioid_dependencies INTERFACE dioid_objects)

dioid_add_library(dioid $<TARGET_OBJECTS:dioid_objects>)
add_library(Dioid::dioid ALIAS dioid)
target_include_directories(dioid PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/dioid>)
set_target_properties(dioid PROPERTIES SOVERSION 1)

# The same library under SuiteSparse's names. For version 9 the files that depend on the version are
# compiled again.
file(GLOB versioned CONFIGURE_DEPENDS api/gxb/versioned/*.c)
dioid_add_library(dioid_drop_in ${versioned}
                  "$<FILTER:$<TARGET_OBJECTS:dioid_objects>,EXCLUDE,/gxb/versioned/>")
target_compile_definitions(dioid_drop_in PRIVATE DxB_INTERFACE_9)
set_target_properties(dioid_drop_in PROPERTIES OUTPUT_NAME graphblas SUFFIX .so.9)
dioid_add_library(dioid_drop_in_10 $<TARGET_OBJECTS:dioid_objects>)
set_target_properties(dioid_drop_in_10 PROPERTIES OUTPUT_NAME graphblas SOVERSION 10)

# The loader runs this one apart from the program, where no sanitizer's runtime can be.
add_library(dioid_audit MODULE loader/audit.c)
target_include_directories(dioid_audit PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(dioid_audit PRIVATE -fno-sanitize=all)
target_link_options(dioid_audit PRIVATE -fno-sanitize=all)
target_link_libraries(dioid_audit PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(dioid_audit PROPERTIES PREFIX "" OUTPUT_NAME audit)
add_dependencies(dioid_audit dioid_drop_in dioid_drop_in_10)

# These and the headers get folders of their own, so that they never replace an installed
# SuiteSparse. `dioid exec` finds them in ../lib/dioid.
set(drop_ins dioid_drop_in dioid_drop_in_10 dioid_audit)
set_target_properties(${drop_ins} PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dioid)

install(TARGETS dioid EXPORT Dioid)
install(TARGETS ${drop_ins} DESTINATION lib/dioid)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dioid)
install(EXPORT Dioid NAMESPACE Dioid:: FILE DioidConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Dioid)
