if(NOT CUWHY_BOOK)
  return()
endif()

add_executable(sample-sheets sample_sheets.cpp)
target_link_libraries(sample-sheets PRIVATE cuwhy_course_authoring)

find_program(CUWHY_node node HINTS ${CUWHY_BOOK_TOOLS} REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS *.test.mjs)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  foreach(browser chromium firefox)
    add_test(NAME Book.${name}.${browser} COMMAND ${CUWHY_node} ${script})
    set_tests_properties(Book.${name}.${browser} PROPERTIES LABELS "browser;${browser}" COST 100
                         ENVIRONMENT "CUWHY_BUILD=${PROJECT_BINARY_DIR};CUWHY_BROWSER=${browser}")
  endforeach()
endforeach()
