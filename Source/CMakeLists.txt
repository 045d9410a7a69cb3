pkg_check_modules(DIOID_CODECS REQUIRED IMPORTED_TARGET GLOBAL liblz4 libzstd zlib)

# The library is compiled once. Tests link these objects, and so reach internal functions.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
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
# Optimising every copy of these loops with a sanitizer's checks in them takes minutes.
if(DIOID_SANITIZE)
    set_source_files_properties(cpu/products/semiring/fused.c PROPERTIES COMPILE_OPTIONS -O0)
endif()
target_link_libraries(dioid_objects
    PUBLIC OpenMP::OpenMP_C Threads::Threads PkgConfig::DIOID_CODECS m ${CMAKE_DL_LIBS})

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
foreach(library dioid dioid_drop_in)
    add_library(${library} SHARED)
    target_link_libraries(${library} PRIVATE dioid_objects)
    target_link_options(${library} PRIVATE LINKER:--version-script=${exports}
                                           LINKER:-Bsymbolic-functions)
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${exports})
endforeach()

add_library(Dioid::dioid ALIAS dioid)
target_include_directories(dioid PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/dioid>)
set_target_properties(dioid PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# The same library under SuiteSparse's name. It and the headers get folders of their own, so that
# they never replace an installed SuiteSparse. `dioid exec` finds it in ../lib/dioid.
set_target_properties(dioid_drop_in PROPERTIES OUTPUT_NAME graphblas SOVERSION 9
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/dioid)

install(TARGETS dioid EXPORT Dioid)
install(TARGETS dioid_drop_in DESTINATION lib/dioid)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dioid)
install(EXPORT Dioid NAMESPACE Dioid:: FILE DioidConfig.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Dioid)
