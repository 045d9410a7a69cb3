/* Reading a file through zlib, libarchive and iconv. The library reads only text and gzip by
 * itself, so that programs which load it do not load the other two. */
#include "report.h"
#include "standalone/gunzip.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fnmatch.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

const char readable_files[] =
    "FILE is an edge list (CSV, TSV, SNAP, KONECT, Gephi, NetworkX), Matrix Market, DIMACS, METIS "
    "or a serialized matrix, compressed or not; - is standard input. Vertices keep the names or "
    "numbers that it gives them.\n\n";

enum { BLOCK = 1 << 17 };

typedef struct {
    const char *name; /* for messages */
    dio_gunzip file;
    struct archive *archive;
    int64_t given; /* to libarchive */
    char packed[BLOCK];

    bool is_utf16;
    iconv_t decoder;
    char unpacked[BLOCK], *next; /* the start of the member, or UTF-16 that is not yet decoded */
    size_t left;
    char decoded[2 * BLOCK], *next_decoded;
    size_t decoded_left;
} unpacker;

static la_ssize_t give_packed(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    unpacker *u = context;
    const int64_t count = dio_gunzip_read(&u->file, u->packed, BLOCK);
    if (count < 0)
        fail("%s: %s", u->name, u->file.fault);
    show_progress("reading", (double)u->file.done / 1e6, (double)u->file.size / 1e6, "MB");
    *bytes = u->packed;
    u->given += count;
    return count;
}

/* A wrong checksum is only a warning to libarchive. */
static int64_t check(const unpacker *u, int64_t status)
{
    const char *cause = archive_error_string(u->archive);
    if (status < 0)
        fail("%s: cannot unpack: %s", u->name, cause ? cause : "the data is damaged");
    return status;
}

static bool matches(const char *path, const char *pattern)
{
    return fnmatch(pattern, path, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

/* What comes with a graph in the archives of macOS, KONECT and the SuiteSparse Matrix Collection.
 * The last has NAME/NAME.mtx beside NAME/NAME_b.mtx and its like. */
static bool is_accessory(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const size_t folder = name - path - (slash != NULL);
    return matches(name, "@(.*|readme*|licen[cs]e*|meta.*|ent.*|*.html|*.md|*.pdf|*.png)") ||
           (slash && strncmp(name, path, folder) == 0 && matches(name + folder, "_*.@(mtx|txt)") &&
            !matches(name, "*edge*"));
}

/* The path of the next member that may be a graph, or null. A file that is no archive has one. */
static const char *next_member(const unpacker *u)
{
    struct archive_entry *entry;
    for (int status; (status = archive_read_next_header(u->archive, &entry)) != ARCHIVE_EOF;) {
        check(u, status == ARCHIVE_WARN ? ARCHIVE_OK : status); /* a name in another encoding */
        const char *path = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "member";
        if (archive_entry_filetype(entry) == AE_IFREG && !is_accessory(path))
            return path;
    }
    return NULL;
}

static void open_archive(unpacker *u, const char *path)
{
    if (matches(path, "*.@(xlsx|xls|ods)"))
        fail("%s: the file is a workbook: save its sheet of edges as CSV", path);
    if (!dio_gunzip_open(&u->file, path))
        fail("%s: %s", u->name, u->file.fault);
    u->archive = archive_read_new();
    if (!u->archive)
        fail("out of memory");
    archive_read_support_filter_bzip2(u->archive);
    archive_read_support_filter_lz4(u->archive);
    archive_read_support_filter_xz(u->archive);
    archive_read_support_filter_zstd(u->archive);
    archive_read_support_format_tar(u->archive);
    archive_read_support_format_zip_streamable(u->archive);
    archive_read_support_format_raw(u->archive);
    archive_read_support_format_empty(u->archive);
    /* That makes it read on to the end, where the checksums are. */
    check(u, archive_read_set_options(u->archive, "tar:read_concatenated_archives"));
    check(u, archive_read_open(u->archive, u, NULL, give_packed, NULL));
}

/* libarchive takes a stream whose start is damaged for the end of the file. */
static void check_end(unpacker *u, const char *member)
{
    const char *other = next_member(u);
    if (other)
        fail("%s: beside %s there is %s: unpack the one that holds the graph", u->name, member,
             other);
    const void *bytes;
    while (give_packed(u->archive, u, &bytes) > 0)
        continue;
    if (archive_format(u->archive) == ARCHIVE_FORMAT_RAW &&
        archive_filter_bytes(u->archive, -1) < u->given)
        fail("%s: cannot unpack: the data is damaged after byte %lld", u->name,
             (long long)archive_filter_bytes(u->archive, -1));
}

static size_t refill(unpacker *u)
{
    memmove(u->unpacked, u->next, u->left);
    const size_t count =
        check(u, archive_read_data(u->archive, u->unpacked + u->left, BLOCK - u->left));
    u->next = u->unpacked;
    u->left += count;
    return count;
}

static void decode(unpacker *u)
{
    const bool has_ended = refill(u) == 0;
    char *end = u->next_decoded = u->decoded;
    size_t room = sizeof u->decoded;
    if (iconv(u->decoder, &u->next, &u->left, &end, &room) == (size_t)-1 &&
        (errno != EINVAL || has_ended))
        fail("%s: the UTF-16 text is damaged or cut short", u->name);
    u->decoded_left = end - u->decoded;
}

static int64_t take(void *bytes, size_t size, char **next, size_t *left)
{
    size = size < *left ? size : *left;
    memcpy(bytes, *next, size);
    *next += size;
    *left -= size;
    return (int64_t)size;
}

static int64_t give_text(void *context, void *bytes, int64_t size)
{
    unpacker *u = context;
    if (!u->is_utf16)
        return u->left > 0 ? take(bytes, size, &u->next, &u->left)
                           : check(u, archive_read_data(u->archive, bytes, size));
    if (u->decoded_left == 0)
        decode(u);
    return take(bytes, size, &u->next_decoded, &u->decoded_left);
}

DxB_Graph read_file(const char *path, DxB_FileOptions options)
{
    DxB_Graph file;
    unpacker *u = allocate(1, sizeof *u);
    char *name = NULL;
    u->name = strcmp(path, "-") == 0 ? "standard input" : path;
    u->next = u->unpacked;
    open_archive(u, path);
    const char *member = next_member(u);
    const bool is_archive = archive_format(u->archive) != ARCHIVE_FORMAT_RAW;
    if (!member)
        fail("%s: %s", u->name,
             archive_format(u->archive) == ARCHIVE_FORMAT_EMPTY ? "the file is empty"
                                                                : "the archive has no graph");
    if (asprintf(&name, "%s/%s", u->name, member) < 0)
        fail("out of memory");
    member = name + strlen(u->name) + 1;

    /* A blob's size may start like the byte order mark, but ends in nulls. */
    refill(u);
    u->is_utf16 = (memcmp(u->next, "\xff\xfe", 2) == 0 || memcmp(u->next, "\xfe\xff", 2) == 0) &&
                  (u->next[6] || u->next[7]);
    if (u->is_utf16 && (intptr_t)(u->decoder = iconv_open("UTF-8", "UTF-16")) == -1)
        fail("%s: cannot decode UTF-16: %s", u->name, strerror(errno));
    options.read = give_text;
    options.read_context = u;
    must(DxB_Graph_read(&file, is_archive ? name : path, &options));
    check_end(u, member);
    must(GrB_Matrix_wait(file.A, GrB_MATERIALIZE));
    if (is_archive)
        report_note("the graph is the archive's %s", member);

    if (u->is_utf16)
        iconv_close(u->decoder);
    archive_read_free(u->archive);
    dio_gunzip_close(&u->file);
    free(name);
    free(u);
    return file;
}
