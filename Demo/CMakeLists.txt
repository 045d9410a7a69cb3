# Everything here sees the public headers only.

# The algorithms, compiled for Dioid. DEMO_ALGORITHM_SOURCES also compile against SuiteSparse.
file(GLOB DEMO_ALGORITHM_SOURCES CONFIGURE_DEPENDS algorithms/*.c)
add_library(dioid_algorithms STATIC ${DEMO_ALGORITHM_SOURCES})
target_include_directories(dioid_algorithms PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(dioid_algorithms PRIVATE HAVE_VECTOR_LISTS)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
    add_subdirectory(bench)
endif()
