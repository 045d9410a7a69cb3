dioid_add_test(test_toolbox .)
dioid_test_on_stand_in(test_toolbox "CRITERION_TEST_PATTERN=@(foreign_memory|operations|random)/*")
