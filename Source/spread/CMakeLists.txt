# libdioid_mpi: the library's own objects again, with spread matrices. So libdioid needs no MPI, and
# exports none of its inner functions.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(dioid_spread_objects OBJECT ${sources})
target_link_libraries(dioid_spread_objects PUBLIC dioid_objects MPI::MPI_C)
target_compile_options(dioid_spread_objects PRIVATE -ffp-contract=off -fno-semantic-interposition)

if(TARGET dioid_cuda)
    find_package(CUDAToolkit REQUIRED)
    find_path(DIOID_NCCL_INCLUDE_DIR nccl.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ENV NCCL_ROOT PATH_SUFFIXES include)
    target_include_directories(dioid_spread_objects SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    target_compile_definitions(dioid_spread_objects PRIVATE DIO_HAVE_CUDA)
    if(DIOID_NCCL_INCLUDE_DIR)
        target_include_directories(dioid_spread_objects SYSTEM PRIVATE ${DIOID_NCCL_INCLUDE_DIR})
        target_compile_definitions(dioid_spread_objects PRIVATE DIO_HAVE_NCCL)
    else()
        message(STATUS "Dioid: building without NCCL, whose header was not found")
    endif()
endif()

dioid_add_library(dioid_mpi $<TARGET_OBJECTS:dioid_objects> $<TARGET_OBJECTS:dioid_spread_objects>)
add_library(Dioid::mpi ALIAS dioid_mpi)
get_target_property(headers dioid INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(dioid_mpi INTERFACE ${headers})
# A client finds MPI itself, so that the package's other targets do not need it.
target_link_libraries(dioid_mpi PRIVATE MPI::MPI_C)
set_target_properties(dioid_mpi PROPERTIES SOVERSION 1 EXPORT_NAME mpi)
install(TARGETS dioid_mpi EXPORT Dioid)
