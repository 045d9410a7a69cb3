/* A client of an installed Dioid: PageRank on the edges 0-1, 0-2, 1-2 and 2-0. */
#include <dioid.h>

#include <stdio.h>
#include <stdlib.h>

static void check(GrB_Info info)
{
    const char *cause = "";
    if (info == GrB_SUCCESS)
        return;
    DxB_error(&cause);
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

int main(void)
{
    enum { VERTICES = 3, EDGES = 4, ROUNDS = 100 };
    const GrB_Index from[EDGES] = {0, 0, 1, 2}, to[EDGES] = {1, 2, 2, 0};
    const double damping = 0.85, shares[EDGES] = {0.5, 0.5, 1, 1};
    GrB_Matrix A = NULL;
    GrB_Vector rank = NULL;

    check(GrB_init(GrB_NONBLOCKING));
    check(GrB_Matrix_new(&A, GrB_FP64, VERTICES, VERTICES));
    check(GrB_Matrix_build(A, from, to, shares, EDGES, GrB_PLUS_FP64));
    check(GrB_apply(A, NULL, NULL, GrB_TIMES_FP64, A, damping, NULL));
    check(GrB_Vector_new(&rank, GrB_FP64, VERTICES));
    check(GrB_assign(rank, NULL, NULL, 1.0 / VERTICES, GrB_ALL, VERTICES, NULL));
    for (int round = 0; round < ROUNDS; round++) {
        check(GrB_vxm(rank, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, rank, A, NULL));
        check(GrB_assign(rank, NULL, GrB_PLUS_FP64, (1 - damping) / VERTICES, GrB_ALL, VERTICES,
                         NULL));
    }
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        double value = 0;
        check(GrB_Vector_extractElement(&value, rank, vertex));
        printf("%s%.4f", vertex ? " " : "", value);
    }
    printf("\n");
    check(GrB_free(&A));
    check(GrB_free(&rank));
    check(GrB_finalize());
    return 0;
}
