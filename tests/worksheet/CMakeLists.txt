cuwhy_test(worksheet-tests LABEL unit FOLDERS .)
