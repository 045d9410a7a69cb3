file(GLOB model CONFIGURE_DEPENDS ../model/*.c)
dioid_add_test(test_driver . ${model})
