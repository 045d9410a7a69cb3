/* A client of SuiteSparse that prints what its header's iterator macros see in many matrices.
 *
 *   client SuiteSparse|Dioid write|read FILE
 *
 * It makes the matrices and writes their blobs to the file, or takes them from there. */
#include <GraphBLAS.h>

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, #condition)
#define OK(call) require((call) == GrB_SUCCESS, #call)

static void require(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

typedef struct {
    GrB_Index rows, columns;
    int period; /* between entries; 0 for none */
    bool iso;
} sample;

/* The last is large enough for several blocks. */
static const sample samples[] = {{7, 5, 3, false},    {7, 5, 11, true}, {4, 6, 1, false},
                                 {4, 6, 1, true},     {9, 1, 2, false}, {5, 3, 0, false},
                                 {600, 500, 2, false}};

static GrB_Matrix make(sample shape, int format, bool by_column)
{
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT64, shape.rows, shape.columns));
    for (GrB_Index k = 0; shape.period && k < shape.rows * shape.columns; k += shape.period)
        OK(GrB_Matrix_setElement(A, (int64_t)k, k / shape.columns, k % shape.columns));
    if (shape.iso)
        OK(GrB_assign(A, A, NULL, (int64_t)42, GrB_ALL, 0, GrB_ALL, 0, GrB_DESC_S));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    OK(GrB_set(A, by_column || shape.columns == 1 ? GxB_BY_COL : GxB_BY_ROW,
               (GrB_Field)GxB_FORMAT));
    OK(GrB_set(A, format, (GrB_Field)GxB_SPARSITY_CONTROL));
    OK(GrB_set(A, "a sample", GrB_NAME));
    return A;
}

static void write_blob(FILE *file, GrB_Matrix A, int compression)
{
    GrB_Descriptor descriptor;
    void *blob;
    GrB_Index size;
    OK(GrB_Descriptor_new(&descriptor));
    OK(GrB_set(descriptor, compression, (GrB_Field)GxB_COMPRESSION));
    OK(GxB_Matrix_serialize(&blob, &size, A, descriptor));
    REQUIRE(fwrite(&size, sizeof size, 1, file) == 1 && fwrite(blob, size, 1, file) == 1);
    free(blob);
    OK(GrB_free(&descriptor));
}

static GrB_Matrix read_blob(FILE *file)
{
    GrB_Matrix A;
    GrB_Index size;
    REQUIRE(fread(&size, sizeof size, 1, file) == 1 && size < 1 << 30);
    void *blob = malloc(size);
    REQUIRE(blob && fread(blob, size, 1, file) == 1);
    OK(GrB_Matrix_deserialize(&A, NULL, blob, size));
    free(blob);
    return A;
}

static uint64_t digest;

/* The digest depends on the order of the entries too. */
static void note(GrB_Index i, GrB_Index j, int64_t value)
{
    digest = ((digest * 31 + i) * 31 + j) * 31 + (uint64_t)value;
}

static void walk_rows(GxB_Iterator it, GrB_Index first)
{
    for (GrB_Info info = GxB_rowIterator_seekRow(it, first); info != GxB_EXHAUSTED;
         info = GxB_rowIterator_nextRow(it))
        for (note(GxB_rowIterator_getRowIndex(it), 0, info); info == GrB_SUCCESS;
             info = GxB_rowIterator_nextCol(it))
            note(GxB_rowIterator_getRowIndex(it), GxB_rowIterator_getColIndex(it),
                 GxB_Iterator_get_INT64(it));
}

static void walk_columns(GxB_Iterator it, GrB_Index first)
{
    for (GrB_Info info = GxB_colIterator_kseek(it, first); info != GxB_EXHAUSTED;
         info = GxB_colIterator_nextCol(it))
        for (note(0, GxB_colIterator_getColIndex(it), info); info == GrB_SUCCESS;
             info = GxB_colIterator_nextRow(it))
            note(GxB_colIterator_getRowIndex(it), GxB_colIterator_getColIndex(it),
                 GxB_Iterator_get_INT64(it));
}

static void walk_entries(GxB_Iterator it, GrB_Index first)
{
    for (GrB_Info info = GxB_Matrix_Iterator_seek(it, first); info != GxB_EXHAUSTED;
         info = GxB_Matrix_Iterator_next(it)) {
        GrB_Index i, j;
        GxB_Matrix_Iterator_getIndex(it, &i, &j);
        note(i, j, GxB_Iterator_get_INT64(it) + (int64_t)GxB_Matrix_Iterator_getp(it));
    }
}

static void walk_vector(GxB_Iterator it, GrB_Index first)
{
    for (GrB_Info info = GxB_Vector_Iterator_seek(it, first); info != GxB_EXHAUSTED;
         info = GxB_Vector_Iterator_next(it))
        note(GxB_Vector_Iterator_getIndex(it), GxB_Vector_Iterator_getp(it),
             GxB_Iterator_get_INT64(it));
}

static void print_walk(const char *name, GrB_Info attached, GxB_Iterator it,
                       void (*walk)(GxB_Iterator, GrB_Index))
{
    digest = 0;
    for (GrB_Index first = 0; attached == GrB_SUCCESS && first < 12; first++)
        walk(it, first);
    printf(", %s %d %016" PRIx64, name, attached, digest);
}

static void print_matrix(GrB_Matrix A, bool is_vector)
{
    char name[32];
    int32_t format;
    GrB_Index count;
    GxB_Iterator it;
    OK(GrB_get(A, name, GrB_NAME));
    OK(GrB_get(A, &format, (GrB_Field)GxB_SPARSITY_STATUS));
    OK(GrB_Matrix_nvals(&count, A));
    printf(": %s in format %d with %" PRIu64 " entries", name, format, count);
    OK(GxB_Iterator_new(&it));
    print_walk("rows", GxB_rowIterator_attach(it, A, NULL), it, walk_rows);
    print_walk("columns", GxB_colIterator_attach(it, A, NULL), it, walk_columns);
    print_walk("entries", GxB_Matrix_Iterator_attach(it, A, NULL), it, walk_entries);
    if (is_vector)
        print_walk("vector", GxB_Vector_Iterator_attach(it, (GrB_Vector)A, NULL), it, walk_vector);
    printf("\n");
    OK(GrB_free(&it));
}

int main(int argc, char **argv)
{
    static const int compressions[] = {GxB_COMPRESSION_DEFAULT, GxB_COMPRESSION_LZ4,
                                       GxB_COMPRESSION_NONE, GxB_COMPRESSION_LZ4HC + 1,
                                       GxB_COMPRESSION_ZSTD + 3};
    REQUIRE(argc == 4);
    REQUIRE((dlsym(RTLD_DEFAULT, "DxB_error") != NULL) == (strcmp(argv[1], "Dioid") == 0));
    const bool writing = strcmp(argv[2], "write") == 0;
    FILE *file = fopen(argv[3], writing ? "wb" : "rb");
    REQUIRE(file != NULL);
    OK(GrB_init(GrB_NONBLOCKING));

    for (size_t k = 0; k < 8 * sizeof samples / sizeof *samples; k++) {
        const sample shape = samples[k / 8];
        GrB_Matrix A = writing ? make(shape, 1 << k / 2 % 4, k % 2) : read_blob(file);
        if (writing)
            write_blob(file, A, compressions[k % 5]);
        printf("%zu", k);
        print_matrix(A, shape.columns == 1);
        OK(GrB_free(&A));
    }
    OK(GrB_finalize());
    return fclose(file);
}
