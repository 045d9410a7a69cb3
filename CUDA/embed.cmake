# Writes OUTPUT, a C file that holds the text of FILES and the bytes of FATBIN as
# runtime/kernel_files.h declares them.
function(read_as_literal literal path)
    file(READ ${path} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
    set(${literal} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

set(text "#include \"runtime/kernel_files.h\"\n\nconst dio_kernel_file dio_kernel_files[] = {\n")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    read_as_literal(literal ${path})
    string(APPEND text "    {\"${name}\", ${literal}},\n")
endforeach()
read_as_literal(literal ${FATBIN})
file(WRITE ${OUTPUT} "${text}    {0, 0}};\n\n_Alignas(16) const char dio_untyped_code[] = ${literal};\n")
