# Only the last of these folders is inside another.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/../../common/cmake/Folders.cmake)
cuwhy_refuse_nesting(claim)
cuwhy_refuse_nesting(claims)
cuwhy_folder(claim/working)
