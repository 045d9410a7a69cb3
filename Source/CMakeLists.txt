pkg_check_modules(DIOID_CODECS REQUIRED IMPORTED_TARGET GLOBAL liblz4 libzstd zlib)

# The library is compiled once. Tests link these objects, and so reach internal functions.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(dioid_objects OBJECT ${sources})
target_include_directories(dioid_objects PUBLIC ${PROJECT_SOURCE_DIR}/include .)
# Integer operators wrap, and a product is never fused into a sum, so both sides agree.
target_compile_options(dioid_objects PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-fwrapv;-ffp-contract=off;-fno-math-errno;-fno-semantic-interposition>")
target_link_libraries(dioid_objects
    PUBLIC OpenMP::OpenMP_C Threads::Threads PkgConfig::DIOID_CODECS m ${CMAKE_DL_LIBS})

add_library(dioid SHARED)
add_library(Dioid::dioid ALIAS dioid)
target_link_libraries(dioid PRIVATE dioid_objects)
target_include_directories(dioid PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_options(dioid PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                  LINKER:-Bsymbolic-functions)
set_target_properties(dioid PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
