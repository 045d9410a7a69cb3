/* Iterators, which walk an object that is not being changed. Only attaching checks its arguments.
 *
 * A move returns GrB_SUCCESS on an entry, GrB_NO_VALUE at the end of a row, and GxB_EXHAUSTED at
 * the end of the object. */

/* Not for clients to read, but compiled into them, so the layout is fixed. A "line" is a row of a
 * matrix stored by row, and a column of one stored by column. */
struct GB_Iterator_opaque {
    int64_t pstart, pend; /* the positions that the present line spans */
    int64_t p;            /* the present position */
    int64_t k;            /* the present line, among those stored */
    size_t header_size;
    int64_t pmax;      /* positions in all */
    int64_t avlen;     /* the length of a line */
    int64_t avdim;     /* lines in all */
    int64_t anvec;     /* lines stored */
#ifdef DxB_INTERFACE_9 /* defined only to build libgraphblas.so.9 */
    const int64_t *Ap64, *Ah64;
    const int8_t *Ab;
    const int64_t *Ai64;
#else
    /* Offsets, line names and indices. Of each pair at most one is set, and only indices ever have
     * 32 bits. */
    const uint32_t *Ap32;
    const int64_t *Ap64;
    const uint32_t *Ah32;
    const int64_t *Ah64;
    const uint32_t *Ai32;
    const int64_t *Ai64;
    const int8_t *Ab;
#endif
    const void *Ax;
    size_t type_size;
    int A_sparsity;
    bool iso, by_col;
#ifndef DxB_INTERFACE_9
    /* An iterator on the stack of a client built before 10.4 ends here. */
    int32_t header_arena;
    uint64_t reserved[8];
#endif
};
typedef struct GB_Iterator_opaque *GxB_Iterator;

GrB_Info GxB_Iterator_new(GxB_Iterator *iterator);
GrB_Info GxB_Iterator_free(GxB_Iterator *iterator);

/* Row by row, over a matrix stored by row. kount and kseek count only the rows that are stored. */
GrB_Info GxB_rowIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor descriptor);
GrB_Index GxB_rowIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_seekRow(GxB_Iterator iterator, GrB_Index row);
GrB_Info GxB_rowIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Info GxB_rowIterator_nextRow(GxB_Iterator iterator);
GrB_Info GxB_rowIterator_nextCol(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_getRowIndex(GxB_Iterator iterator);
GrB_Index GxB_rowIterator_getColIndex(GxB_Iterator iterator);

/* Column by column, over a matrix stored by column. */
GrB_Info GxB_colIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor descriptor);
GrB_Index GxB_colIterator_kount(GxB_Iterator iterator);
GrB_Info GxB_colIterator_seekCol(GxB_Iterator iterator, GrB_Index column);
GrB_Info GxB_colIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GrB_Info GxB_colIterator_nextCol(GxB_Iterator iterator);
GrB_Info GxB_colIterator_nextRow(GxB_Iterator iterator);
GrB_Index GxB_colIterator_getColIndex(GxB_Iterator iterator);
GrB_Index GxB_colIterator_getRowIndex(GxB_Iterator iterator);

/* Entry by entry, over any matrix or vector. Positions run from 0 up to pmax. */
GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor descriptor);
GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator);
GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator);
void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index *row, GrB_Index *column);

GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor descriptor);
GrB_Index GxB_Vector_Iterator_getpmax(GxB_Iterator iterator);
GrB_Info GxB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index p);
GrB_Info GxB_Vector_Iterator_next(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getp(GxB_Iterator iterator);
GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator);

/* The present value. Nothing is cast: the type must be the object's own. */
#define DxB_ITERATOR_GET(prefix, suffix, T) T prefix##_Iterator_get##suffix(GxB_Iterator iterator)
DxB_FOR_EACH_TYPE(DxB_ITERATOR_GET, GxB);
#undef DxB_ITERATOR_GET
void GxB_Iterator_get_UDT(GxB_Iterator iterator, void *value);

/* ---- The steps of an inner loop are inlined. Clients call none of the GB_ names. ---- */

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, int format,
                            GrB_Descriptor descriptor);
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_stored);
/* These two move on to the first entry of a bitmap at or after the present position. */
GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator);
GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator);

static inline GrB_Info GB_Iterator_move(GxB_Iterator iterator, int64_t p)
{
    iterator->p = p;
    if (p >= iterator->pend)
        return GrB_NO_VALUE;
    return iterator->A_sparsity == GxB_BITMAP ? GB_Iterator_rc_bitmap_next(iterator) : GrB_SUCCESS;
}

static inline GrB_Info GB_Iterator_next_entry(GxB_Iterator iterator)
{
    return GB_Iterator_move(iterator, iterator->p + 1);
}

static inline GrB_Info GB_Iterator_next_line(GxB_Iterator iterator)
{
    const int64_t k = iterator->k + 1;
    if (k >= iterator->anvec) {
        iterator->k = iterator->anvec;
        iterator->p = iterator->pstart = iterator->pend = 0;
        return GxB_EXHAUSTED;
    }
    const bool compressed = iterator->A_sparsity <= GxB_SPARSE;
    iterator->k = k;
    iterator->pstart = compressed ? iterator->Ap64[k] : k * iterator->avlen;
    iterator->pend = compressed ? iterator->Ap64[k + 1] : iterator->pstart + iterator->avlen;
    return GB_Iterator_move(iterator, iterator->pstart);
}

static inline GrB_Index GB_Iterator_line(GxB_Iterator iterator)
{
    if (iterator->k >= iterator->anvec)
        return (GrB_Index)iterator->avdim;
    return (GrB_Index)(iterator->A_sparsity == GxB_HYPERSPARSE ? iterator->Ah64[iterator->k]
                                                               : iterator->k);
}

static inline GrB_Index GB_Iterator_index(GxB_Iterator iterator)
{
#ifndef DxB_INTERFACE_9
    if (iterator->Ai32)
        return iterator->Ai32[iterator->p];
#endif
    return (GrB_Index)(iterator->Ai64 ? iterator->Ai64[iterator->p]
                                      : iterator->p - iterator->pstart);
}

static inline GrB_Info GB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index p)
{
    if (p >= (GrB_Index)iterator->pmax) {
        iterator->p = iterator->pmax;
        return GxB_EXHAUSTED;
    }
    iterator->p = (int64_t)p;
    return iterator->A_sparsity == GxB_BITMAP ? GB_Vector_Iterator_bitmap_seek(iterator)
                                              : GrB_SUCCESS;
}

static inline GrB_Info GB_Vector_Iterator_next(GxB_Iterator iterator)
{
    return GB_Vector_Iterator_seek(iterator, (GrB_Index)iterator->p + 1);
}

static inline const void *GB_Iterator_value(GxB_Iterator iterator, size_t size)
{
    return (const char *)iterator->Ax + (iterator->iso ? 0 : (size_t)iterator->p * size);
}

static inline void GB_Iterator_copy_value(GxB_Iterator iterator, void *value)
{
    memcpy(value, GB_Iterator_value(iterator, iterator->type_size), iterator->type_size);
}

#define GxB_rowIterator_attach(iterator, A, d) GB_Iterator_attach(iterator, A, GxB_BY_ROW, d)
#define GxB_rowIterator_kount(iterator) ((iterator)->anvec)
#define GxB_rowIterator_seekRow(iterator, row) GB_Iterator_rc_seek(iterator, row, false)
#define GxB_rowIterator_kseek(iterator, k) GB_Iterator_rc_seek(iterator, k, true)
#define GxB_rowIterator_nextRow(iterator) GB_Iterator_next_line(iterator)
#define GxB_rowIterator_nextCol(iterator) GB_Iterator_next_entry(iterator)
#define GxB_rowIterator_getRowIndex(iterator) GB_Iterator_line(iterator)
#define GxB_rowIterator_getColIndex(iterator) GB_Iterator_index(iterator)

#define GxB_colIterator_attach(iterator, A, d) GB_Iterator_attach(iterator, A, GxB_BY_COL, d)
#define GxB_colIterator_kount(iterator) ((iterator)->anvec)
#define GxB_colIterator_seekCol(iterator, column) GB_Iterator_rc_seek(iterator, column, false)
#define GxB_colIterator_kseek(iterator, k) GB_Iterator_rc_seek(iterator, k, true)
#define GxB_colIterator_nextCol(iterator) GB_Iterator_next_line(iterator)
#define GxB_colIterator_nextRow(iterator) GB_Iterator_next_entry(iterator)
#define GxB_colIterator_getColIndex(iterator) GB_Iterator_line(iterator)
#define GxB_colIterator_getRowIndex(iterator) GB_Iterator_index(iterator)

#define GxB_Vector_Iterator_getpmax(iterator) ((iterator)->pmax)
#define GxB_Vector_Iterator_seek(iterator, p) GB_Vector_Iterator_seek(iterator, p)
#define GxB_Vector_Iterator_next(iterator) GB_Vector_Iterator_next(iterator)
#define GxB_Vector_Iterator_getp(iterator) ((iterator)->p)
#define GxB_Vector_Iterator_getIndex(iterator) GB_Iterator_index(iterator)

#define GB_Iterator_get(iterator, T) (*(const T *)GB_Iterator_value(iterator, sizeof(T)))
#define GxB_Iterator_get_BOOL(iterator) GB_Iterator_get(iterator, bool)
#define GxB_Iterator_get_INT8(iterator) GB_Iterator_get(iterator, int8_t)
#define GxB_Iterator_get_INT16(iterator) GB_Iterator_get(iterator, int16_t)
#define GxB_Iterator_get_INT32(iterator) GB_Iterator_get(iterator, int32_t)
#define GxB_Iterator_get_INT64(iterator) GB_Iterator_get(iterator, int64_t)
#define GxB_Iterator_get_UINT8(iterator) GB_Iterator_get(iterator, uint8_t)
#define GxB_Iterator_get_UINT16(iterator) GB_Iterator_get(iterator, uint16_t)
#define GxB_Iterator_get_UINT32(iterator) GB_Iterator_get(iterator, uint32_t)
#define GxB_Iterator_get_UINT64(iterator) GB_Iterator_get(iterator, uint64_t)
#define GxB_Iterator_get_FP32(iterator) GB_Iterator_get(iterator, float)
#define GxB_Iterator_get_FP64(iterator) GB_Iterator_get(iterator, double)
#define GxB_Iterator_get_FC32(iterator) GB_Iterator_get(iterator, GxB_FC32_t)
#define GxB_Iterator_get_FC64(iterator) GB_Iterator_get(iterator, GxB_FC64_t)
#define GxB_Iterator_get_UDT(iterator, value) GB_Iterator_copy_value(iterator, value)
