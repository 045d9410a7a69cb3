# Everything here sees the public headers only.

# The algorithms, compiled for Dioid. DEMO_ALGORITHM_SOURCES also compile against SuiteSparse.
file(GLOB DEMO_ALGORITHM_SOURCES CONFIGURE_DEPENDS algorithms/*.c)
add_library(dioid_algorithms STATIC ${DEMO_ALGORITHM_SOURCES})
target_include_directories(dioid_algorithms PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(dioid_algorithms PRIVATE HAVE_VECTOR_LISTS)
target_link_libraries(dioid_algorithms PUBLIC m)

add_subdirectory(bench)

file(GLOB command_sources CONFIGURE_DEPENDS command/*.c)
add_executable(dioid_command ${command_sources})
target_link_libraries(dioid_command PRIVATE dioid_bench dioid_algorithms dioid PkgConfig::DIOID_CODECS m)
add_dependencies(dioid_command dioid_audit)
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(dioid_command PROPERTIES OUTPUT_NAME dioid INSTALL_RPATH $ORIGIN/${libraries})
install(TARGETS dioid_command)
