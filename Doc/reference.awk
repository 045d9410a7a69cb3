# awk -v output=FILE -f reference.awk PREPROCESSED_HEADERS
#
# Writes the reference. The preprocessor's output gives each declaration under its full name, with
# the line of the header that it came from. The headers themselves give the rest: a chapter for each
# file, a section for each comment that starts with "----", and prose for every other comment that
# stands directly above something public. Names that start with GB_ are not public.

# ---- Reading the preprocessor's output ----

/^# [0-9]+ "/ {
    file = $0
    sub(/^[^"]*"/, "", file)
    sub(/"[^"]*$/, "", file)
    line = $2
    if (file ~ /\/(GraphBLAS|dioid[a-z_]*|GraphBLAS\/[a-z0-9_]*)\.h$/ && !(title_of(file) in is_chapter)) {
        is_chapter[title_of(file)] = 1
        chapters[++chapter_count] = file
    }
    next
}

{
    for (k = 1; k <= length($0); k++)
        read_character(substr($0, k, 1))
    read_character(" ")
    line++
}

function read_character(c) {
    if (c == " " && (statement == "" || statement ~ / $/))
        return
    if (statement == "")
        first_line = line
    statement = statement c
    depth += (c == "{") - (c == "}")
    if (depth == 0 && (c == ";" || (c == "}" && statement ~ /^static /))) {
        note_statement(statement)
        statement = ""
    }
}

function note_statement(text,    k) {
    if (text ~ /^static / || text ~ /^struct GB_/ || text ~ /^[^(]* GB_[A-Za-z_]*\(/)
        return
    if (text ~ /^(__extension__ )?(typedef|struct|enum) /) {
        for (k = first_line; k <= line; k++)
            is_verbatim[file, k] = 1
        return
    }
    gsub(/ ,/, ",", text)
    gsub(/\( /, "(", text)
    gsub(/ \)/, ")", text)
    gsub(/\* /, "*", text)
    is_function[name_in(text)] = 1
    declarations[file, first_line] = declarations[file, first_line] text "\n"
}

# The first name that a parenthesis follows, if there is one.
function name_in(text) {
    return match(text, /[A-Za-z0-9_]+\(/) ? substr(text, RSTART, RLENGTH - 1) : ""
}

# ---- Blocks of code. Each holds what stands below one comment. ----

# The members of a typed family are kept together, in the place of the first.
function add_code(text, family) {
    if (family == "")
        family = "line " (family_count + 1)
    if (!(family in members))
        families[++family_count] = family
    members[family] = members[family] text "\n"
}

function add_declaration(text,    family, name) {
    if (text ~ /^extern /) {
        add_code(wrapped(text), "")
        return
    }
    name = family = name_in(text)
    if (name in is_listed)
        return
    is_listed[name] = 1
    sub(/^[A-Za-z]+_/, "", family)
    sub(/_(BOOL|U?INT[0-9]+|F[PC][0-9]+|UDT|Scalar)$/, "", family)
    add_code(text, family)
}

function wrapped(text,    words, count, k, result, width) {
    count = split(text, words, " ")
    width = length(result = words[1])
    for (k = 2; k <= count; k++) {
        if (width + length(words[k]) >= 100) {
            result = result "\n   "
            width = 3
        }
        result = result " " words[k]
        width += length(words[k]) + 1
    }
    return result
}

# A macro with parameters is shown without its body, unless it only inlines a function.
function add_macro(text,    name) {
    name = text
    sub(/^#define +/, "", name)
    sub(/[^A-Za-z0-9_].*/, "", name)
    if (name !~ /^(GrB|GRB|GxB|DxB)_/ || name in is_undefined || name in is_function || name in is_listed)
        return
    is_listed[name] = 1
    if (index(text, name "(") == length("#define ") + 1)
        sub(/\).*/, ")", text)
    sub(/ *\\$/, " ...", text)
    add_code(text, "")
}

# A comment above nothing public is dropped.
function end_block(    k) {
    if (family_count > 0) {
        printf "%s%s\n```c\n", heading, prose > output
        for (k = 1; k <= family_count; k++)
            printf "%s", members[families[k]] > output
        print "```" > output
        heading = ""
    }
    split("", members)
    family_count = 0
    prose = ""
}

# ---- Chapters ----

# Takes the comment's marks off, and keeps Markdown from reading the text as markup.
function as_prose(comment) {
    sub(/^\/\* ?/, "", comment)
    sub(/[ \n]*\*\/\n$/, "\n", comment)
    gsub(/\n \* ?/, "\n", comment)
    gsub(/</, "\\&lt;", comment)
    gsub(/\*/, "\\&ast;", comment)
    gsub(/ _/, " \\&lowbar;", comment)
    return "\n" comment
}

function add_comment(comment, is_first) {
    end_block()
    comment = as_prose(comment)
    if (is_first) {
        printf "%s", comment > output
    } else if (sub(/^\n---- /, "\n### ", comment)) {
        sub(/\.? ----/, "", comment)
        heading = comment
    } else {
        prose = comment
    }
}

# The header's name, as a program would include it.
function title_of(path) {
    match(path, /(GraphBLAS\/)?[A-Za-z0-9_]*\.h$/)
    return substr(path, RSTART)
}

function write_chapter(path,    lines, count, text, k, comment, parts, part_count, p) {
    split("", is_undefined)
    while ((getline text < path) > 0) {
        lines[++count] = text
        if (split(text, parts, " ") == 2 && parts[1] == "#undef")
            is_undefined[parts[2]] = 1
    }
    close(path)

    printf "\n## %s\n", title_of(path) > output
    heading = ""
    for (k = 1; k <= count; k++) {
        text = lines[k]
        if ((path, k) in is_verbatim) {
            add_code(text, "")
        } else if (comment != "" || (text ~ /^\/\*/ && text !~ /clang-format/)) {
            comment = comment text "\n"
            if (text ~ /\*\/$/) {
                add_comment(comment, k == split(comment, parts, "\n") - 1)
                comment = ""
            }
        } else if (text == "") {
            if (prose != "")
                end_block()
        } else if (text ~ /^#define /) {
            add_macro(text)
        } else if ((path, k) in declarations) {
            part_count = split(declarations[path, k], parts, "\n") - 1
            for (p = 1; p <= part_count; p++)
                add_declaration(parts[p])
        }
    }
    end_block()
}

END {
    print "# Reference\n" > output
    print "Every function, built-in object, type and constant of Dioid, under its full name. This page is" > output
    print "made from the headers, and has a chapter for each. A prototype takes one line, so that `grep`" > output
    print "shows all of it.\n" > output
    for (k = 1; k <= chapter_count; k++) {
        anchor = tolower(title_of(chapters[k]))
        gsub(/[.\/]/, "", anchor)
        printf "- [%s](#%s)\n", title_of(chapters[k]), anchor > output
    }
    for (chapter = 1; chapter <= chapter_count; chapter++)
        write_chapter(chapters[chapter])
}
