# Writes OUTPUT, a C file that holds the text of FILES as runtime/kernel_files.h declares it.
set(text "#include \"runtime/kernel_files.h\"\n\nconst dio_kernel_file dio_kernel_files[] = {\n")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME)
    file(READ ${path} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
    string(APPEND text "    {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}    {0, 0}};\n")
