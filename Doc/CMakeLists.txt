# The manual, with a reference that is made from the public headers.

set(include ${PROJECT_SOURCE_DIR}/include)
file(GLOB public CONFIGURE_DEPENDS ${include}/*.h)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${include}/*.h)
list(APPEND public ${PROJECT_SOURCE_DIR}/Demo/algorithms/dioid_algorithms.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public})

# The preprocessor writes the families of names out. It gets empty files for the system's headers,
# so that `bool` stays `bool`, and a header for an optional library needs none of it.
set(empty ${CMAKE_CURRENT_BINARY_DIR}/empty)
foreach(header IN LISTS public)
    string(APPEND all_headers "#include \"${header}\"\n")
    file(STRINGS ${header} system_headers REGEX "^#include <")
    list(TRANSFORM system_headers REPLACE "^#include <([^>]*)>.*" "\\1")
    foreach(name IN LISTS system_headers)
        file(CONFIGURE OUTPUT ${empty}/${name} CONTENT "")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT all_headers.c CONTENT "${all_headers}")

find_program(DIOID_AWK awk REQUIRED)
add_custom_command(OUTPUT reference.md
    COMMAND ${CMAKE_C_COMPILER} -std=c11 -E -nostdinc -I${empty} -I${include} all_headers.c
            -o all_headers.i
    COMMAND ${DIOID_AWK} -v output=reference.md
            -f ${CMAKE_CURRENT_SOURCE_DIR}/reference.awk all_headers.i
    DEPENDS ${headers} ${public} ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c reference.awk
    VERBATIM)
add_custom_target(dioid_reference ALL DEPENDS reference.md)

# The pages keep their places, so that the links between them hold.
set(manual ${CMAKE_INSTALL_DATADIR}/doc/dioid)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ./ DESTINATION ${manual}/Doc FILES_MATCHING PATTERN *.md PATTERN *.svg)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/reference.md DESTINATION ${manual}/Doc)
