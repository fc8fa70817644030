find_package(GTest REQUIRED)
include(GoogleTest)

set(CUWHY_ANSWERS ${PROJECT_SOURCE_DIR}/solutions CACHE PATH "The worksheets that `ctest -L autograde` grades")

# Tests compile sooner unoptimised, and what they call is optimised already.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O0>)

add_library(cuwhy_testing STATIC testing/testing.cpp)
# conda-forge's GoogleTest was built against a newer libstdc++ than its compiler links with.
target_link_options(cuwhy_testing INTERFACE $<HOST_LINK:LINKER:--allow-shlib-undefined>)
target_include_directories(cuwhy_testing PUBLIC .)
target_link_libraries(cuwhy_testing PUBLIC cuwhy_course_worksheet GTest::gtest GTest::gmock)
target_compile_definitions(cuwhy_testing PRIVATE CUWHY_SOURCE="${PROJECT_SOURCE_DIR}")

# cuwhy_test(NAME LABEL label FOLDERS folder... [USES library...] [PROPERTIES name value...])
# One test program from every *_test file in the folders.
function(cuwhy_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "FOLDERS;USES;PROPERTIES")
  list(TRANSFORM arg_FOLDERS APPEND /*_test.c*)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE cuwhy_testing GTest::gtest_main ${arg_USES})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # The linter looks up a kernel file's flags by its own name.
  list(FILTER sources INCLUDE REGEX "\\.cu$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_dependencies(${name} cuwhy)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${arg_LABEL} ${arg_PROPERTIES})
endfunction()

cuwhy_test(unit-tests LABEL unit FOLDERS support measurement claim course grading report authoring cli
           USES cuwhy_course_authoring)

# Each folder with a CMakeLists.txt declares its own tests.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
