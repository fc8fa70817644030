add_library(cuwhy_sample_class STATIC sample_answers.cpp sample_class.cpp)
set_target_properties(cuwhy_sample_class PROPERTIES UNITY_BUILD ON)
target_link_libraries(cuwhy_sample_class PUBLIC cuwhy_testing cuwhy_classroom_gradescope)

cuwhy_test(classroom-tests LABEL unit FOLDERS . USES cuwhy_sample_class)
