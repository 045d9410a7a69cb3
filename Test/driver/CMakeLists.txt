file(GLOB model CONFIGURE_DEPENDS ../model/*.c)
dioid_add_test(test_driver . ${model})
dioid_test_on_stand_in(test_driver DIOID_KERNELS=general DRIVER_MODES=gpu,mixed,capped DRIVER_CASES=12)
dioid_test_special_kernels(test_driver DIOID_STAND_IN=nvrtc DRIVER_MODES=gpu DRIVER_CASES=8)

# After the first of those, whose kernels it finds in the cache.
if(TARGET dioid_cuda)
    set(operations mxm,mxv,vxm,kronecker,ewise_add,select,sort,extract,assign,transpose,build,sum)
    add_test(NAME test_driver_starved_on_stand_in COMMAND test_driver --filter driver_starved_*/*)
    set_tests_properties(test_driver_starved_on_stand_in PROPERTIES
        DEPENDS test_driver_on_stand_in TIMEOUT 900 ENVIRONMENT
        "OMP_WAIT_POLICY=passive;DIOID_STAND_IN=nvrtc;DRIVER_CASES=2;DRIVER_OPERATIONS=${operations}")
endif()
