cuwhy_test(fairness-tests LABEL unit FOLDERS . USES cuwhy_sample_class)
target_sources(fairness-tests PRIVATE blind_scripts.cpp)
