# The Python package holds bin/ and lib/ as an installation does. pyproject.toml builds this target,
# and installs the component "python".
add_custom_target(dioid_python DEPENDS dioid_command dioid_algorithms_shared)

if(SKBUILD)
    set_target_properties(dioid dioid_drop_in dioid_drop_in_10 PROPERTIES
                          INSTALL_RPATH "$ORIGIN;$ORIGIN/dioid")
    set_property(TARGET dioid_algorithms_shared PROPERTY VERSION) # a wheel holds no links

    install(TARGETS dioid_command dioid dioid_algorithms_shared
            RUNTIME DESTINATION bin COMPONENT python
            LIBRARY DESTINATION lib COMPONENT python NAMELINK_SKIP)
    install(TARGETS dioid_drop_in dioid_drop_in_10 dioid_audit
            LIBRARY DESTINATION lib/dioid COMPONENT python NAMELINK_SKIP)
    return()
endif()

# In a build folder the package is made of links, for PYTHONPATH=build/python.
file(GLOB modules CONFIGURE_DEPENDS dioid/*.py)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/dioid)
foreach(path ${modules} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/python/dioid/${name} SYMBOLIC)
endforeach()
