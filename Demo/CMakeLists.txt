# Everything here sees the public headers only.

# The algorithms, compiled for Dioid. DEMO_ALGORITHM_SOURCES also compile against SuiteSparse.
file(GLOB DEMO_ALGORITHM_SOURCES CONFIGURE_DEPENDS algorithms/*.c)
add_library(dioid_algorithm_objects OBJECT ${DEMO_ALGORITHM_SOURCES})
target_include_directories(dioid_algorithm_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(dioid_algorithm_objects PRIVATE HAVE_VECTOR_LISTS)
add_library(dioid_algorithms STATIC $<TARGET_OBJECTS:dioid_algorithm_objects>)
target_include_directories(dioid_algorithms PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(dioid_algorithms PUBLIC m)

# The same as an installed library.
add_library(dioid_algorithms_shared SHARED $<TARGET_OBJECTS:dioid_algorithm_objects>)
add_library(Dioid::algorithms ALIAS dioid_algorithms_shared)
target_link_libraries(dioid_algorithms_shared PRIVATE m PUBLIC dioid)
target_include_directories(dioid_algorithms_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/algorithms>)
target_link_options(dioid_algorithms_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/Source/exports.map)
set_target_properties(dioid_algorithms_shared PROPERTIES OUTPUT_NAME dioid_algorithms EXPORT_NAME algorithms
                      VERSION ${PROJECT_VERSION} SOVERSION 1 INSTALL_RPATH $ORIGIN)
install(TARGETS dioid_algorithms_shared EXPORT Dioid)
install(FILES algorithms/dioid_algorithms.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dioid)

add_subdirectory(bench)

# Only the command links libarchive. It also compiles the library's plumbing for files, which stands
# alone.
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
set(io ${PROJECT_SOURCE_DIR}/Source/io)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS command/*.c ${io}/standalone/*.c)
list(FILTER command_sources EXCLUDE REGEX "/command/(main|unpack)\\.c$")
add_library(dioid_subcommands STATIC ${command_sources})
target_link_libraries(dioid_subcommands PUBLIC dioid_algorithms PkgConfig::DIOID_CODECS m)
target_include_directories(dioid_subcommands PUBLIC command ${io})
add_executable(dioid_command command/main.c command/unpack.c)
target_link_libraries(dioid_command PRIVATE dioid_subcommands dioid_bench dioid PkgConfig::ARCHIVE)
add_dependencies(dioid_command dioid_audit)
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(dioid_command PROPERTIES OUTPUT_NAME dioid INSTALL_RPATH $ORIGIN/${libraries})
install(TARGETS dioid_command)

# dioid-mpi is some of the same subcommands, with its own start, end and reading.
if(TARGET dioid_mpi)
    add_executable(dioid_mpi_command mpi/main.c)
    target_link_libraries(dioid_mpi_command PRIVATE dioid_subcommands dioid_mpi MPI::MPI_C)
    set_target_properties(dioid_mpi_command PROPERTIES OUTPUT_NAME dioid-mpi INSTALL_RPATH $ORIGIN/${libraries})
    install(TARGETS dioid_mpi_command)
endif()
