/* Stands for a GraphBLAS library that is not Dioid, under whatever name a test gives it. */
int GrB_init(int mode)
{
    return mode;
}
