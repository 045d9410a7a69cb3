file(GLOB model CONFIGURE_DEPENDS ../model/*.c)
dioid_add_test(test_driver . ${model})
dioid_test_on_stand_in(test_driver DRIVER_MODES=gpu,mixed,capped DRIVER_CASES=8)
