# Writes kernel_files.c, which defines what runtime/kernel_files.h declares. TEXTS are paths.
# PREBUILT are NAME.FORM, and the fatbin of each is embedded if it is among FATBINS.
function(dioid_embed_kernels)
    cmake_parse_arguments("" "" "" "TEXTS;PREBUILT;FATBINS;ARCHITECTURES" ${ARGN})
    foreach(path IN LISTS _TEXTS)
        get_filename_component(name ${path} NAME)
        string(MAKE_C_IDENTIFIER text_${name} symbol)
        string(APPEND blocks "DIO_EMBED(${symbol}, \"${path}\");\n")
        string(APPEND texts "    {\"${name}\", ${symbol}},\n")
    endforeach()
    foreach(module IN LISTS _PREBUILT)
        set(symbol 0)
        set(path ${CMAKE_CURRENT_BINARY_DIR}/${module}.fatbin)
        if(path IN_LIST _FATBINS)
            string(MAKE_C_IDENTIFIER code_${module} symbol)
            string(APPEND blocks "DIO_EMBED(${symbol}, \"${path}\");\n")
        endif()
        string(REGEX REPLACE "(.*)\\.(.+)" "\"\\1.cu\", \\2" fields ${module})
        string(APPEND modules "    {${fields}, ${symbol}},\n")
    endforeach()
    list(LENGTH _PREBUILT count)
    list(APPEND _ARCHITECTURES 0)
    list(JOIN _ARCHITECTURES ", " architectures)
    file(CONFIGURE OUTPUT kernel_files.c @ONLY CONTENT [[
#include "runtime/kernel_files.h"

@blocks@
const dio_kernel_file dio_kernel_files[] = {
@texts@    {0, 0}};

const dio_prebuilt_file dio_prebuilt_files[] = {
@modules@};
const int dio_prebuilt_file_count = @count@;
const int dio_prebuilt_architectures[] = {@architectures@};
]])
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/kernel_files.c
        PROPERTIES OBJECT_DEPENDS "${_TEXTS};${_FATBINS}")
endfunction()
