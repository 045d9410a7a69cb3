# A project that depends on Dioid: on an installed one, or on the repository at DIOID_URL.
cmake_minimum_required(VERSION 3.22)
project(Client LANGUAGES C)

if(DIOID_URL)
    include(FetchContent)
    FetchContent_Declare(Dioid GIT_REPOSITORY ${DIOID_URL} GIT_TAG ${DIOID_TAG})
    FetchContent_MakeAvailable(Dioid)
    if(TARGET test_support OR TARGET dioid_mpi)
        message(FATAL_ERROR "A project that includes Dioid got its tests or its MPI library")
    endif()
else()
    find_package(Dioid 0.1 REQUIRED)
endif()

add_executable(shared_client pagerank.c)
target_link_libraries(shared_client PRIVATE Dioid::dioid)
add_executable(static_client pagerank.c)
target_link_libraries(static_client PRIVATE Dioid::dioid_static)

if(EXISTS ${PROJECT_SOURCE_DIR}/ranks.c) # the program of Doc/mpi.md
    find_package(MPI REQUIRED)
    add_executable(mpi_client ranks.c)
    target_link_libraries(mpi_client PRIVATE Dioid::mpi Dioid::algorithms MPI::MPI_C)
endif()
