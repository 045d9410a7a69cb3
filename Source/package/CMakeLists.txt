# What an installation holds beyond the shared libraries: the static one, and the files by which
# build tools and package managers find Dioid.

# What a program that links the archive must add.
list(TRANSFORM DIOID_CODECS_LIBRARIES PREPEND -l OUTPUT_VARIABLE needed)
list(APPEND needed ${OpenMP_C_FLAGS} -pthread -lm -ldl)

add_library(dioid_static STATIC $<TARGET_OBJECTS:dioid_objects>)
add_library(Dioid::dioid_static ALIAS dioid_static)
set_target_properties(dioid_static PROPERTIES OUTPUT_NAME dioid LINKER_LANGUAGE C)
get_target_property(headers dioid INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(dioid_static INTERFACE ${headers})

if(TARGET dioid_cuda)
    find_package(CUDAToolkit REQUIRED)
    install(TARGETS dioid_cuda)
    set(cuda_archive -ldioid_cuda)
    get_target_property(runtime CUDA::cudart_static IMPORTED_LOCATION)
    list(PREPEND needed ${runtime} -lstdc++ -lrt)
    target_link_libraries(dioid_static INTERFACE $<BUILD_INTERFACE:dioid_cuda>
        $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/libdioid_cuda.a>)
endif()
target_link_libraries(dioid_static INTERFACE ${needed})
install(TARGETS dioid_static EXPORT Dioid)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(DioidConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/DioidConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Dioid)

# Its paths are relative, so an installation can be moved.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN needed " " needed_flags)
configure_file(dioid.pc.in dioid.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dioid.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/dioid)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_NAME dioid)
    set(CPACK_PACKAGE_CONTACT "The Dioid maintainers")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION math)
    # Listed by hand: the NVIDIA libraries are optional, and a scan would demand them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6, libarchive13, liblz4-1, libzstd1, zlib1g, libgomp1")
    if(TARGET dioid_mpi) # which alone needs it, with dioid-mpi
        set(CPACK_DEBIAN_PACKAGE_SUGGESTS mpich)
        if(MPI_C_LIB_NAMES MATCHES "(^|;)mpi(;|$)")
            set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
        endif()
    endif()
    include(CPack)
endif()
